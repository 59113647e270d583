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
#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

/// Nothing unless it is three numbers with commas between them.
std::optional<Vec3> parsePoint(std::string_view text) {
  std::vector<double> numbers;
  const std::vector<std::string_view> parts = split(text, ',');
  for (const std::string_view part : parts) {
    if (const std::optional<float> fits = parseNumber<float>(part)) {
      numbers.push_back(*fits);
    }
  }
  return parts.size() == 3 && numbers.size() == 3
             ? std::optional(Vec3{numbers[0], numbers[1], numbers[2]})
             : std::nullopt;
}

GridSize parsePictureSize(std::string_view text) {
  constexpr std::uint64_t kMostPixels = 4096;
  const std::string lower = lowerCase(text);
  const std::vector<std::string_view> sides = split(lower, 'x');
  if (sides.size() > 2) {
    throw Failure(fmt::format("{} is not a size such as 1280x720", quote(text)));
  }
  return {parseCount(sides.front(), 1, kMostPixels), parseCount(sides.back(), 1, kMostPixels)};
}

EntityIndex findCamera(const World& world, const std::string& reference) {
  const auto active = std::ranges::find_if(world.entities, [](const Entity& entity) {
    const auto* view = std::get_if<View>(&entity.kind);
    return view != nullptr && view->active;
  });
  return reference == "active" && active != world.entities.end()
             ? entityAt(static_cast<std::size_t>(active - world.entities.begin()))
             : findEntity(world, reference);
}

class PreviewCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    const Arguments view = arguments.group("The view");
    view.choice<ViewPreset>("--view", "From above, or at an angle (angle)",
                            [this](ViewPreset preset) { preset_ = preset; });
    view.option({"--azimuth", "DEGREES", "Camera angle around the vertical axis, to the right"},
                [this](const std::string& text) { azimuth_ = parseAmount(text, -360, 360); });
    view.option({"--elevation", "DEGREES", "Camera angle above the horizon"},
                [this](const std::string& text) { elevation_ = parseAmount(text, -90, 90); });
    view.flag("--perspective", "Make distant things smaller", [this] { perspective_ = true; });
    view.option({"--fov", "DEGREES", "Like --perspective, with this vertical field of view (45)"},
                [this](const std::string& text) { fieldOfView_ = parseAmount(text, 1, 170); });
    view.option(
        {"--camera", "X,Y,Z|REF", "Look from a point, a view, an entity, or the 'active' view"},
        [this](const std::string& text) { camera_ = text; });
    view.option({"--look-at", "X,Y,Z", "Where a camera at a point looks (at what is framed)"},
                [this](const std::string& text) {
                  target_ = parsePoint(text);
                  if (!target_) {
                    throw Failure(fmt::format("{} is not a point such as 0,2,-10", quote(text)));
                  }
                });
    view.option({"--focus", "REF", "Frame this entity, given by its id, path or name"},
                [this](const std::string& text) { focus_ = text; });
    view.option({"--zoom", "FACTOR", "Above 1 zooms in, below 1 zooms out"},
                [this](const std::string& text) { zoom_ = parseAmount(text, 0.01, 1e6); });
    view.option({"--size", "WxH", fmt::format("In pixels ({}x{})", size_.width, size_.height)},
                [this](const std::string& text) { size_ = parsePictureSize(text); });
    flags_.declare(arguments);
    arguments.example("worldc preview valley.world --view top --seconds 30 -o valley.png");
  }

  ExitStatus run() override {
    if (camera_ && (preset_ || azimuth_ || elevation_)) {
      throw Failure("--camera takes the place of --view, --azimuth and --elevation");
    }
    if (target_ && !camera_) {
      throw Failure("--look-at needs --camera");
    }
    const std::optional<RenderInput> shown = flags_.prepare();
    if (!shown) {
      return ExitStatus::Failed;
    }
    const auto& [loaded, run, still] = *shown;
    const World& world = loaded.world;
    const WorldScene converted = sceneOfWorld(world, run ? finalPoses(*run) : still);
    const std::vector<Trail> trails = run ? trailsOf(*run, world.handedness) : std::vector<Trail>();
    const Viewpoint viewpoint = viewpointOf(world, converted.scene);
    const std::optional<EntityRange> focus =
        focus_ ? std::optional(EntityRange::familyOf(findEntity(world, *focus_), world.entities))
               : std::nullopt;
    const Preview preview = whileShowing(
        "drawing", [&] { return drawPreview(converted.scene, trails, viewpoint, focus); });
    logOmissions(converted.omissions);
    logOmissions(preview.omissions);
    updateFile(flags_.output(), encodePng(preview.picture));
    announce("wrote", flags_.output(), fmt::format("{} by {} pixels", size_.width, size_.height));
    return ExitStatus::Success;
  }

 private:
  Viewpoint viewpointOf(const World& world, const RenderScene& scene) const {
    Viewpoint viewpoint = viewpointIn(world.handedness, preset_.value_or(ViewPreset::Angle));
    if (azimuth_) {
      viewpoint.azimuthDegrees =
          viewpointIn(world.handedness, ViewPreset::Top).azimuthDegrees + *azimuth_;
    }
    viewpoint.elevationDegrees = elevation_.value_or(viewpoint.elevationDegrees);
    viewpoint.zoom = zoom_;
    viewpoint.size = size_;
    viewpoint.fieldOfViewDegrees =
        perspective_ && !fieldOfView_ ? kUsualFieldOfViewDegrees : fieldOfView_;
    if (camera_) {
      placeCamera(*camera_, world, scene, viewpoint);
    }
    return viewpoint;
  }

  void placeCamera(const std::string& place, const World& world, const RenderScene& scene,
                   Viewpoint& viewpoint) const {
    viewpoint.azimuthDegrees = viewpointIn(world.handedness, ViewPreset::Top).azimuthDegrees;
    if (target_) {
      viewpoint.target = toSceneSpace(*target_, world.handedness);
    }
    if (const std::optional<Vec3> point = parsePoint(place)) {
      if (point == target_) {
        throw Failure("--camera and --look-at are the same point");
      }
      viewpoint.eye = toSceneSpace(*point, world.handedness);
      return;
    }
    const std::optional<PlacedCamera> camera =
        cameraAt(scene, findCamera(world, place), world.handedness);
    if (!camera) {
      throw Failure(fmt::format("{} is gone by the end of the run", quote(place)));
    }
    if (target_ || focus_) {
      viewpoint.eye = columnOf(camera->matrix, 3);
    } else {
      viewpoint.authored = camera;
    }
  }

  RenderFlags flags_{"a PNG file", ".png", "Where to write a PNG file"};
  std::optional<ViewPreset> preset_;
  bool perspective_ = false;
  std::optional<double> fieldOfView_;
  std::optional<std::string> camera_;
  std::optional<Vec3> target_;
  std::optional<std::string> focus_;
  std::optional<double> azimuth_;
  std::optional<double> elevation_;
  double zoom_ = 1;
  GridSize size_{1280, 800};
};

}  // namespace

std::unique_ptr<Command> makePreviewCommand() { return std::make_unique<PreviewCommand>(); }

}  // namespace worldc::cli
