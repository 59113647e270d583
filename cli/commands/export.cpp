#include <fmt/core.h>

#include "worldc/cli/activity.h"
#include "worldc/cli/command.h"
#include "worldc/cli/output_guard.h"
#include "worldc/cli/render_flags.h"
#include "worldc/compiler/tools/export/world_scene.h"
#include "worldc/format/media/glb_writer.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

class ExportCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    flags_.declare(arguments);
    arguments.example("worldc export valley.world --seconds 10 -o valley.glb");
  }

  ExitStatus run() override {
    if (lowerCase(flags_.output()).ends_with(".gltf")) {
      throw Failure("export writes binary glTF, so name the output .glb");
    }
    const std::optional<Shown> shown = flags_.prepare();
    if (!shown) {
      return ExitStatus::Faults;
    }
    const Recording recording = shown->run ? *shown->run : stillOf(shown->world);
    const StagedWorld staged = stageWorld(shown->world, recording);
    logOmissions(staged.omissions);
    OutputFile file(flags_.output());
    whileShowing("writing", [&] { writeGlb(staged.stage, file); });
    file.commit();
    announce("wrote", flags_.output(), countOf(recording.size(), "entity"));
    return ExitStatus::Fine;
  }

 private:
  LookFlags flags_{"a GLB file"};
};

}  // namespace

std::unique_ptr<Command> makeExportCommand() { return std::make_unique<ExportCommand>(); }

}  // namespace worldc::cli
