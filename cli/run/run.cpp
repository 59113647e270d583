#include "worldc/cli/command.h"
#include "worldc/cli/world_input.h"
#include "worldc/format/support/failure.h"

namespace worldc::cli {
namespace {

class RunCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    arguments.positional("WORLD", "A world file or a source; - is standard input", input_);
    flags_.declare(arguments);
  }

  ExitStatus run() override { throw Failure("this build has no runtime"); }

 private:
  std::string input_;
  SourceFlags flags_;
};

}  // namespace

std::unique_ptr<Command> makeRunCommand() { return std::make_unique<RunCommand>(); }

}  // namespace worldc::cli
