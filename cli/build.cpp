#include <fmt/core.h>

#include "worldc/cli/command.h"
#include "worldc/cli/world_input.h"
#include "worldc/compiler/find_sources.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

class BuildCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    arguments.positional("INPUT", "The source, or FILE#ID; - is standard input", input_);
    arguments.requiredOption({"-o,--output", "FILE", "The world to write; - is standard output"},
                             [this](const std::string& text) { output_ = text; });
    flags_.declare(arguments);
    arguments.example("worldc build valley.veml -o valley.world");
  }

  ExitStatus run() override {
    refuseHarmfulOutput();
    const std::optional<World> world = compileAndReport(SourceFile::named(input_), flags_).world;
    if (!world) {
      return ExitStatus::Faults;
    }
    const PackedWorld packed = packWorld(*world, flags_.jobs);
    OutputFile file(output_);
    file.write(packed.bytes);
    file.commit();

    if (output_ != "-") {
      OutputFile summary("-");
      summary.write(fmt::format("wrote {}: {}, {}, hash {}\n", printable(output_),
                                countOf(world->entities.size(), "entity"),
                                byteSize(packed.bytes.size()), packed.summary.contentHash.hex()));
      summary.commit();
    }
    return ExitStatus::Fine;
  }

 private:
  void refuseHarmfulOutput() const {
    if (std::error_code ignored;
        std::filesystem::equivalent(input_, output_, ignored) ||
        (hasSourceSuffix(output_) && std::filesystem::exists(output_, ignored))) {
      throw Failure(fmt::format("the output '{}' would overwrite a source", output_));
    }
    if (output_ == "-" && isTerminal(Stream::Output)) {
      throw Failure("a world is binary, and is not written to a terminal");
    }
  }

  std::string input_;
  std::string output_;
  SourceFlags flags_;
};

}  // namespace

std::unique_ptr<Command> makeBuildCommand() { return std::make_unique<BuildCommand>(); }

}  // namespace worldc::cli
