#include "worldc/compiler/tools/preview/preview.h"

#include <fmt/core.h>

#include "worldc/cli/activity.h"
#include "worldc/cli/command.h"
#include "worldc/cli/output_guard.h"
#include "worldc/cli/render_flags.h"
#include "worldc/compiler/project/option_values.h"
#include "worldc/compiler/tools/export/world_scene.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

enum class ViewPreset : std::uint8_t { Angle, Top };
constexpr auto wordsOf(ViewPreset /*tag*/) { return words("angle", "top"); }

GridSize parsePictureSize(std::string_view text) {
  constexpr std::uint64_t kMostPixels = 4096;
  const std::string lower = lowerCase(text);
  const std::vector<std::string_view> sides = split(lower, 'x');
  if (sides.size() > 2) {
    throw Failure(fmt::format("{} is not a size such as 1280x720", quote(text)));
  }
  return {parseCount(sides.front(), 1, kMostPixels), parseCount(sides.back(), 1, kMostPixels)};
}

class PreviewCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    const Arguments view = arguments.group("The view");
    view.choice("--view", "From above, or at an angle (angle)", preset_);
    view.option({"--azimuth", "DEGREES", "Camera angle around the vertical axis, to the right"},
                [this](const std::string& text) { azimuth_ = parseAmount(text, -360, 360); });
    view.option({"--elevation", "DEGREES", "Camera angle above the horizon"},
                [this](const std::string& text) { elevation_ = parseAmount(text, -90, 90); });
    view.option({"--zoom", "FACTOR", "Above 1 zooms in, below 1 zooms out"},
                [this](const std::string& text) { zoom_ = parseAmount(text, 0.01, 1e6); });
    view.option({"--size", "WxH", fmt::format("In pixels ({}x{})", size_.width, size_.height)},
                [this](const std::string& text) { size_ = parsePictureSize(text); });
    flags_.declare(arguments);
    arguments.example("worldc preview valley.world --view top --seconds 30 -o valley.png");
  }

  ExitStatus run() override {
    const std::optional<RenderInput> shown = flags_.prepare();
    if (!shown) {
      return ExitStatus::Failed;
    }
    const auto& [world, run, still] = *shown;
    const WorldScene converted = sceneOfWorld(world, run ? finalPoses(*run) : still);
    const std::vector<Trail> trails = run ? trailsOf(*run, world.handedness) : std::vector<Trail>();
    const Viewpoint viewpoint = viewpointIn(world.handedness);
    const Preview preview =
        whileShowing("drawing", [&] { return drawPreview(converted.scene, trails, viewpoint); });
    logOmissions(converted.omissions);
    logOmissions(preview.omissions);
    updateFile(flags_.output(), encodePng(preview.picture));
    announce("wrote", flags_.output(), fmt::format("{} by {} pixels", size_.width, size_.height));
    return ExitStatus::Success;
  }

 private:
  Viewpoint viewpointIn(Handedness handedness) const {
    // A left-handed world's forward is +Z. Facing it keeps +X to the right in both.
    const double forward = handedness == Handedness::Left ? 180 : 0;
    const bool top = preset_ == ViewPreset::Top;
    return {.azimuthDegrees = forward + azimuth_.value_or(top ? 0 : 30),
            .elevationDegrees = elevation_.value_or(top ? 90 : 35),
            .zoom = zoom_,
            .size = size_};
  }

  RenderFlags flags_{"a PNG file", ".png"};
  ViewPreset preset_ = ViewPreset::Angle;
  std::optional<double> azimuth_;
  std::optional<double> elevation_;
  double zoom_ = 1;
  GridSize size_{1280, 800};
};

}  // namespace

std::unique_ptr<Command> makePreviewCommand() { return std::make_unique<PreviewCommand>(); }

}  // namespace worldc::cli
