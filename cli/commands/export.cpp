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
    const std::optional<RenderInput> shown = flags_.prepare();
    if (!shown) {
      return ExitStatus::Failed;
    }
    const Recording& recording = shown->run ? *shown->run : shown->still;
    const WorldScene converted = sceneOfWorld(shown->world, recording);
    logOmissions(converted.omissions);
    OutputFile file(flags_.output());
    whileShowing("writing", [&] { writeGlb(converted.scene, file); });
    file.commit();
    announce("wrote", flags_.output(), countOf(recording.size(), "entity"));
    return ExitStatus::Success;
  }

 private:
  RenderFlags flags_{"a GLB file", ".glb"};
};

}  // namespace

std::unique_ptr<Command> makeExportCommand() { return std::make_unique<ExportCommand>(); }

}  // namespace worldc::cli
