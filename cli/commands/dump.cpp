#include "worldc/compiler/tools/dump/dump.h"

#include "worldc/cli/command.h"
#include "worldc/cli/world_input.h"
#include "worldc/compiler/tools/diff/listing.h"
#include "worldc/compiler/tools/dump/flatten.h"
#include "worldc/format/support/failure.h"

namespace worldc::cli {
namespace {

enum class DumpForm : std::uint8_t { Whole, Flattened, Lines };

class DumpCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    arguments.positional("WORLD", "A world file or a source; - is standard input", input_);
    arguments.flag("--flatten",
                   "Print each XML3D mesh as it is drawn, and where its values come from",
                   [this] { choose(DumpForm::Flattened); });
    arguments.flag("--lines", "Print a line for each field that is set, for git's textconv",
                   [this] { choose(DumpForm::Lines); });
    flags_.declare(arguments);
    arguments.example("worldc dump valley.world | jq '.entities[].path'");
  }

  ExitStatus run() override {
    const std::optional<LoadedWorld> loaded =
        loadWorld(input_, flags_, form_ == DumpForm::Flattened ? Goal::TraceOrigins : Goal::Build);
    if (!loaded) {
      return ExitStatus::Failed;
    }
    OutputFile output("-");
    if (form_ == DumpForm::Flattened) {
      dumpFlattened(loaded->world, loaded->origins, output);
    } else if (form_ == DumpForm::Lines) {
      diff::writeListing(loaded->world, output);
    } else {
      dumpWorld(
          loaded->world,
          loaded->file ? loaded->file->contentHash : contentHash(loaded->world, kNewestWorldFormat),
          output);
    }
    output.commit();
    return ExitStatus::Success;
  }

 private:
  void choose(DumpForm form) {
    if (form_ != DumpForm::Whole && form_ != form) {
      throw Failure("--flatten and --lines cannot both be given");
    }
    form_ = form;
  }

  std::string input_;
  DumpForm form_ = DumpForm::Whole;
  SourceFlags flags_;
};

}  // namespace

std::unique_ptr<Command> makeDumpCommand() { return std::make_unique<DumpCommand>(); }

}  // namespace worldc::cli
