#include "worldc/cli/command.h"
#include "worldc/compiler/report/code_pages.h"
#include "worldc/compiler/tools/json_writer.h"
#include "worldc/format/support/failure.h"
#include "worldc/validator/diagnostics/explanations.h"

namespace worldc::cli {
namespace {

enum class PageFormat : std::uint8_t { Text, Markdown, Json };
constexpr auto wordsOf(PageFormat /*tag*/) { return words("text", "markdown", "json"); }

void writeExplanation(Code code, JsonWriter& json) {
  const Explanation why = explain(code);
  json.beginObject();
  json.key("code").string(infoOf(code).name);
  json.key("level").string(levelNameOf(code));
  json.key("meaning").string(infoOf(code).meaning);
  json.key("reason").string(why.reason);
  json.key("command").string(why.command);
  json.key("file").string(why.fileName);
  json.key("faulty").string(why.faulty);
  json.key("mended").string(why.mended);
  json.key("beside").beginObject();
  for (const auto& [name, text] : why.neighbours) {
    json.key(name).string(text);
  }
  json.end();
  json.end();
}

class ExplainCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    arguments.optionalPositional("CODE", "The code of a finding; without one, all are listed",
                                 name_);
    arguments.choice("--format", "How to print it (text)", format_);
    arguments.choice("--color", "When to colour text (auto)", color_);
    arguments.example("worldc explain terrain-ragged-row");
  }

  ExitStatus run() override {
    OutputFile output("-");
    if (!name_) {
      writeAll(output);
    } else if (const std::optional<Code> code = codeNamed(*name_)) {
      writeOne(*code, output);
    } else {
      throw Failure(describeUnknownCode(*name_));
    }
    output.commit();
    return ExitStatus::Success;
  }

 private:
  void writeOne(Code code, Sink& sink) const {
    if (format_ == PageFormat::Json) {
      JsonWriter json(sink);
      writeExplanation(code, json);
    } else {
      sink.write(format_ == PageFormat::Markdown
                     ? codePageInMarkdown(code)
                     : codePage(code, paletteFor(color_, Stream::Output)));
    }
  }

  void writeAll(Sink& sink) const {
    if (format_ == PageFormat::Json) {
      JsonWriter json(sink);
      json.beginArray();
      for (const CodeInfo& info : allCodes()) {
        writeExplanation(info.code, json);
      }
      json.end();
    } else {
      sink.write(format_ == PageFormat::Markdown ? codeTableInMarkdown()
                                                 : codeTable(paletteFor(color_, Stream::Output)));
    }
  }

  std::optional<std::string> name_;
  PageFormat format_ = PageFormat::Text;
  ColorChoice color_ = ColorChoice::Auto;
};

}  // namespace

std::unique_ptr<Command> makeExplainCommand() { return std::make_unique<ExplainCommand>(); }

}  // namespace worldc::cli
