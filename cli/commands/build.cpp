#include <fmt/core.h>

#include "worldc/cli/activity.h"
#include "worldc/cli/bake_flags.h"
#include "worldc/cli/command.h"
#include "worldc/cli/output_guard.h"
#include "worldc/cli/world_input.h"
#include "worldc/compiler/report/depfile.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

class BuildCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    arguments.positional("INPUT", "The source, FILE#ID, or a world to convert; - is standard input",
                         input_);
    arguments.requiredOption({"-o,--output", "FILE", "The world to write; - is standard output"},
                             [this](const std::string& text) { output_ = parseOutputName(text); });
    arguments.option({"--depfile", "FILE", "Write a dependency file for Make or Ninja"},
                     [this](const std::string& text) { depfile_ = parseOutputName(text); });
    declareBakeFlags(arguments, flags_.options);
    flags_.declare(arguments);
    arguments.example("worldc build valley.veml --embed --budget bytes=2MB -o valley.world");
  }

  ExitStatus run() override {
    guardBinaryOutput(output_, "a world");
    const auto placeOf = [](const std::string& file) {
      return std::filesystem::weakly_canonical(std::filesystem::absolute(file));
    };
    if (depfile_ && (output_ == "-" || placeOf(*depfile_) == placeOf(output_))) {
      throw Failure("--depfile needs the world to be written to a separate file");
    }
    Compilation compilation = compileOrConvert(input_, flags_);
    if (!compilation.world) {
      return ExitStatus::Failed;
    }
    const World& world = *compilation.world;
    const OutputGuard guard(flags_, compilation.inputs);
    guard.check(output_, ".world");
    if (depfile_) {
      guard.check(*depfile_);
      updateFile(*depfile_, depfileOf(output_, input_, compilation.inputs));
    }
    const PackedWorld packed = whileShowing("packing", [&] {
      return compilation.packed ? std::move(*compilation.packed)
                                : packWorld(world, flags_.options.format, flags_.jobs,
                                            flags_.options.compressionLevel);
    });
    const std::string files = flags_.options.embed || !world.files.empty()
                                  ? countOf(world.files.size(), "file") + ", "
                                  : "";
    const bool written = updateFile(output_, packed.bytes);
    if (depfile_ == "-") {
      return ExitStatus::Success;  // Make would read the summary as a rule.
    }
    announce(written ? "wrote" : "kept", output_,
             fmt::format("{}, {}{}, hash {}", countOf(world.entities.size(), "entity"), files,
                         byteSize(packed.bytes.size()), packed.summary.contentHash.hex()));
    return ExitStatus::Success;
  }

 private:
  std::string input_;
  std::string output_;
  std::optional<std::string> depfile_;
  SourceFlags flags_;
};

}  // namespace

std::unique_ptr<Command> makeBuildCommand() { return std::make_unique<BuildCommand>(); }

}  // namespace worldc::cli
