#include "worldc/format/inspect/dump.h"

#include "worldc/cli/command.h"
#include "worldc/cli/world_input.h"

namespace worldc::cli {
namespace {

class DumpCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    arguments.positional("WORLD", "A world file or a source; - is standard input", input_);
    flags_.declare(arguments);
    arguments.example("worldc dump valley.world | jq '.entities[].path'");
  }

  ExitStatus run() override {
    const std::optional<LoadedWorld> loaded = loadWorld(input_, flags_);
    if (!loaded) {
      return ExitStatus::Faults;
    }
    OutputFile output("-");
    dumpWorld(loaded->world, loaded->file ? loaded->file->contentHash : contentHash(loaded->world),
              output);
    output.commit();
    return ExitStatus::Fine;
  }

 private:
  std::string input_;
  SourceFlags flags_;
};

}  // namespace

std::unique_ptr<Command> makeDumpCommand() { return std::make_unique<DumpCommand>(); }

}  // namespace worldc::cli
