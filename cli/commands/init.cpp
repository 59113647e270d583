#include <fmt/core.h>

#include "worldc/cli/command.h"
#include "worldc/compiler/project/starter.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

class InitCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    arguments.optionalPositional("DIR", "The project's folder (.)", folder_);
    arguments.choice<CiService>("--ci",
                                "Also write a workflow that checks the project on this service",
                                [this](CiService service) { ci_ = service; });
    arguments.example("worldc init my-world --ci github");
  }

  ExitStatus run() override {
    if (folder_ == "" || folder_ == "-") {
      throw Failure(fmt::format("{} is not a folder", quote(folder_.value_or(""))));
    }
    OutputFile output("-");
    for (const auto& [path, written] : writeStarter(folder_.value_or("."), ci_)) {
      const std::string name = inert(path.lexically_normal().native());
      output.write(written ? fmt::format("wrote {}\n", name)
                           : fmt::format("kept {}, which was there already\n", name));
    }
    if (ci_) {
      output.write(
          fmt::format("The workflow needs worldc's portable archive at {}; see 'man worldc-ci'.\n",
                      kArchiveInProject));
    }
    output.write(
        fmt::format("In that folder, try 'worldc check .' and 'worldc preview {} -o world.png'.\n",
                    kStarterWorld));
    output.commit();
    return ExitStatus::Success;
  }

 private:
  std::optional<std::string> folder_;
  std::optional<CiService> ci_;
};

}  // namespace

std::unique_ptr<Command> makeInitCommand() { return std::make_unique<InitCommand>(); }

}  // namespace worldc::cli
