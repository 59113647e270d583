#include <fmt/core.h>

#include "worldc/cli/activity.h"
#include "worldc/cli/command.h"
#include "worldc/cli/output_guard.h"
#include "worldc/cli/render_flags.h"
#include "worldc/compiler/publish/site_check.h"
#include "worldc/compiler/publish/site_folder.h"
#include "worldc/compiler/report/report.h"
#include "worldc/compiler/tools/export/world_scene.h"
#include "worldc/format/media/glb_writer.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

void noteUnstoredKeyframes(const LoadedWorld& loaded) {
  if (loaded.file && mayHaveKeyframes(loaded.world.library)) {
    log("worldc: warning: a world file holds only one pose of XML3D's skins and keyframes; export "
        "its source to keep them\n");
  }
}

class ExportCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    arguments.choice("--primitives",
                     "Publish primitives as models, so that WebVerse shows their colours (keep)",
                     primitives_);
    arguments.option(
        {"--embed-also", "GLOB", "Also publish the files that match"},
        [this](const std::string& text) { flags_.source().options.embedAlso.emplace_back(text); });
    flags_.declare(arguments);
    arguments.example("worldc export valley.veml -o site/index.veml");
  }

  ExitStatus run() override {
    const std::string output = lowerCase(flags_.output());
    if (output.ends_with(".veml")) {
      return publishSite();
    }
    if (output.ends_with(".gltf")) {
      throw Failure("export writes binary glTF, so name the output .glb");
    }
    if (output.ends_with('/') ||
        flags_.source().files->status(flags_.output()).type == FileType::Folder) {
      throw Failure(fmt::format(
          "'{}' is a folder; to publish for WebVerse, name a .veml file in it", flags_.output()));
    }
    return writeModel();
  }

 private:
  ExitStatus writeModel() const {
    const std::optional<RenderInput> shown = flags_.prepare(SideOutput::Keyframes);
    if (!shown) {
      return ExitStatus::Failed;
    }
    const Recording& recording = shown->run ? *shown->run : shown->still;
    const WorldScene converted =
        sceneOfWorld(shown->loaded.world, recording, shown->loaded.keyframes);
    noteUnstoredKeyframes(shown->loaded);
    logOmissions(converted.omissions);
    OutputFile file(flags_.output());
    logOmissions(whileShowing("writing", [&] { return writeGlb(converted.scene, file); }));
    file.commit();
    announce("wrote", flags_.output(), countOf(recording.size(), "entity"));
    return ExitStatus::Success;
  }

  ExitStatus publishSite() const {
    const std::optional<RenderInput> shown = flags_.prepareSite();
    if (!shown) {
      return ExitStatus::Failed;
    }
    const LoadedWorld& loaded = shown->loaded;
    publish::Site site = whileShowing("converting", [&] {
      return publish::makeSite({loaded.world, shown->still, loaded.keyframes,
                                loaded.file ? std::nullopt : std::optional(loaded.furtherUrls),
                                loaded.home == "-" ? "world" : loaded.home.stem(), primitives_});
    });
    noteUnstoredKeyframes(loaded);
    logOmissions(site.omissions);
    if (!passesCheck(site, loaded)) {
      logError("WebVerse could not load the published world, so nothing was written");
      return ExitStatus::Failed;
    }
    const OutputGuard guard(flags_.source(), loaded.inputs);
    logOmissions(publish::writeSite(site, flags_.output(), [&](const std::filesystem::path& path) {
      return guard.isInput(path);
    }));
    announce("wrote", flags_.output(),
             fmt::format("{}, {}", countOf(site.entities, "entity"),
                         countOf(site.files.size(), "file")));
    return ExitStatus::Success;
  }

  bool passesCheck(publish::Site& site, const LoadedWorld& loaded) const {
    const SourceFlags& flags = flags_.source();
    const std::vector<Diagnostic> found = whileShowing("checking", [&] {
      return publish::checkSite(site, flags_.output(), optionsForInspecting(loaded.home, flags),
                                flags.jobs);
    });
    logFindings(found, flags);
    return Report{.diagnostics = found}.valid();
  }

  RenderFlags flags_{"a GLB file", ".glb", "A .glb file, or a .veml file to publish for WebVerse"};
  publish::Primitives primitives_ = publish::Primitives::Keep;
};

}  // namespace

std::unique_ptr<Command> makeExportCommand() { return std::make_unique<ExportCommand>(); }

}  // namespace worldc::cli
