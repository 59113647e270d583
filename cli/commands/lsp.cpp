#include <unistd.h>

#include "worldc/cli/command.h"
#include "worldc/cli/lsp/server.h"
#include "worldc/cli/source_flags.h"
#include "worldc/format/support/failure.h"

namespace worldc::cli {
namespace {

class LspCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    arguments.flag("--stdio", "Use standard input and output, as it always does", [] {});
    flags_.declare(arguments);
    arguments.example("worldc lsp --target webverse");
  }

  ExitStatus run() override {
    if (flags_.options.sourcePath || flags_.maxFindings) {
      throw Failure("--source-path and --max-findings do not apply to the language server");
    }
    const lsp::Ending ending = lsp::serve(STDIN_FILENO, STDOUT_FILENO, flags_.options, flags_.jobs);
    return ending == lsp::Ending::AfterShutdown ? ExitStatus::Success : ExitStatus::Failed;
  }

 private:
  SourceFlags flags_;
};

}  // namespace

std::unique_ptr<Command> makeLspCommand() { return std::make_unique<LspCommand>(); }

}  // namespace worldc::cli
