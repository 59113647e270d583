#include <algorithm>

#include <fmt/core.h>

#include "worldc/cli/command.h"
#include "worldc/cli/output_guard.h"
#include "worldc/cli/world_input.h"
#include "worldc/compiler/tools/export/extraction.h"
#include "worldc/compiler/tools/json_writer.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

void listFilesAsText(std::span<const EmbeddedFile> files, Sink& sink) {
  for (const auto& [name, content] : files) {
    const std::string path = extractedPathOf(name).string();
    sink.write(inert(fmt::format("{:>10}  {}{}", content.size(), name,
                                 path == name ? "" : " -> " + path)) +
               "\n");
  }
}

void listFilesAsJson(std::span<const EmbeddedFile> files, Sink& sink) {
  JsonWriter json(sink);
  json.beginObject();
  json.key("files").beginArray();
  for (const auto& [name, content] : files) {
    json.beginObject(JsonWriter::Layout::Inline);
    json.key("name").string(name);
    json.key("path").string(extractedPathOf(name).string());
    json.key("bytes").number(content.size());
    json.key("digest").string(content.digest().hex());
    json.end();
  }
  json.end();
  json.end();
}

class ExtractCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    arguments.positional("WORLD", "A world file or a source; - is standard input", input_);
    arguments.option(
        {"-o,--output", "DIR", "Extract the files into this folder instead of listing them"},
        [this](const std::string& text) {
          if (text.empty() || text == "-") {
            throw Failure(fmt::format("{} is not a folder", quote(text)));
          }
          folder_ = text;
        });
    arguments.choice("--format", "How to print the list (text)", format_);
    flags_.declare(arguments);
    arguments.example("worldc extract valley.world -o resources");
  }

  ExitStatus run() override {
    flags_.options.embed = true;
    const std::optional<LoadedWorld> loaded = loadWorld(input_, flags_);
    if (!loaded) {
      return ExitStatus::Failed;
    }
    const std::span<const EmbeddedFile> files = loaded->world.files;
    if (files.empty() && loaded->file) {
      log("worldc: note: the world holds no files; 'worldc build --embed' puts them in\n");
    }
    if (folder_) {
      spareInputs(*loaded);
      extractFiles(files, *folder_);
    }
    if (folder_ && format_ == OutputFormat::Text) {
      announce("wrote", *folder_, countOf(files.size(), "file"));
      return ExitStatus::Success;
    }
    OutputFile output("-");
    (format_ == OutputFormat::Json ? listFilesAsJson : listFilesAsText)(files, output);
    output.commit();
    return ExitStatus::Success;
  }

 private:
  /// An input that already holds the same bytes is not written to.
  void spareInputs(const LoadedWorld& loaded) const {
    const OutputGuard guard(flags_, loaded.inputs);
    for (const auto& [name, content] : loaded.world.files) {
      if (const std::filesystem::path target = *folder_ / extractedPathOf(name);
          guard.isInput(target) && readFile(target, content.size()) != content.chars()) {
        throw Failure(fmt::format("cannot extract {}: it would overwrite the input '{}'",
                                  quote(name), target.string()));
      }
    }
  }

  std::string input_;
  std::optional<std::string> folder_;
  OutputFormat format_ = OutputFormat::Text;
  SourceFlags flags_;
};

}  // namespace

std::unique_ptr<Command> makeExtractCommand() { return std::make_unique<ExtractCommand>(); }

}  // namespace worldc::cli
