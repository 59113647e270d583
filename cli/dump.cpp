#include "worldc/format/inspect/dump.h"

#include "worldc/cli/command.h"
#include "worldc/cli/world_input.h"
#include "worldc/format/inspect/flatten.h"

namespace worldc::cli {
namespace {

class DumpCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    arguments.positional("WORLD", "A world file or a source; - is standard input", input_);
    arguments.flag("--flatten", "Print each XML3D mesh as it is drawn, and what set its values",
                   [this] { flatten_ = true; });
    flags_.declare(arguments);
    arguments.example("worldc dump valley.world | jq '.entities[].path'");
  }

  ExitStatus run() override {
    const std::optional<LoadedWorld> loaded =
        loadWorld(input_, flags_, flatten_ ? Goal::TraceOrigins : Goal::Build);
    if (!loaded) {
      return ExitStatus::Faults;
    }
    OutputFile output("-");
    if (flatten_) {
      dumpFlattened(loaded->world, loaded->origins, output);
    } else {
      dumpWorld(loaded->world,
                loaded->file ? loaded->file->contentHash : contentHash(loaded->world), output);
    }
    output.commit();
    return ExitStatus::Fine;
  }

 private:
  std::string input_;
  bool flatten_ = false;
  SourceFlags flags_;
};

}  // namespace

std::unique_ptr<Command> makeDumpCommand() { return std::make_unique<DumpCommand>(); }

}  // namespace worldc::cli
