#include "worldc/compiler/tools/preview/preview.h"

#include <algorithm>
#include <map>
#include <numbers>

#include "worldc/compiler/tools/export/world_scene.h"
#include "worldc/compiler/tools/preview/renderer.h"

namespace worldc {
namespace {

constexpr std::array kTrailColors{Color{0xe6194bff}, Color{0x1565e0ff}, Color{0xf58220ff},
                                  Color{0x911eb4ff}, Color{0x00a3a3ff}, Color{0xf032c6ff}};

std::vector<Stroke> strokesOf(std::span<const Trail> trails) {
  std::vector<Stroke> strokes;
  std::map<EntityIndex, Color> colors;
  for (const bool copies : {true, false}) {
    for (const auto& [points, origin, isCopy] : trails) {
      if (isCopy == copies) {
        const Color color =
            colors.try_emplace(origin, kTrailColors[colors.size() % kTrailColors.size()])
                .first->second;
        const double pixels = isCopy ? 0.5 : 2;
        for (std::size_t i = 1; i < points.size(); ++i) {
          strokes.push_back({points[i - 1], points[i], pixels, color});
        }
        strokes.push_back({points.front(), points.front(), 3 * pixels, color});
      }
    }
  }
  return strokes;
}

}  // namespace

std::vector<Trail> trailsOf(const Recording& recording, Handedness handedness) {
  std::vector<Trail> trails;
  for (const Track& track : recording) {
    const auto moved = [&](const PoseSample& sample) {
      return sample.pose.position != track.sightings.front().pose.position;
    };
    if (std::ranges::any_of(track.sightings, moved)) {
      trails.push_back({.origin = track.origin, .isCopy = !track.copySuffix.empty()});
      std::ranges::transform(
          track.sightings, std::back_inserter(trails.back().points),
          [&](const PoseSample& at) { return toSceneSpace(at.worldPosition, handedness); });
    }
  }
  return trails;
}

Viewpoint viewpointIn(Handedness handedness, ViewPreset preset) {
  // A left-handed world's forward is +Z. Facing it keeps +X to the right in both.
  const double forward = handedness == Handedness::Left ? 180 : 0;
  return preset == ViewPreset::Top ? Viewpoint{forward, 90} : Viewpoint{forward + 30, 35};
}

std::optional<PlacedCamera> cameraAt(const RenderScene& scene, EntityIndex entity,
                                     Handedness handedness) {
  const auto node = std::ranges::find(scene.nodes, entity, &RenderNode::entity);
  if (node == scene.nodes.end()) {
    return std::nullopt;
  }
  const Matrix matrix = matricesOf(scene)[static_cast<std::size_t>(node - scene.nodes.begin())];
  if (const auto* lens = std::get_if<RenderCamera>(&node->content)) {
    return PlacedCamera{matrix, *lens};
  }
  const Quat toForward = handedness == Handedness::Left ? Quat{0, 1, 0, 0} : Quat();
  return PlacedCamera{matrix * matrixOf({.rotation = toForward}),
                      {kUsualFieldOfViewDegrees * std::numbers::pi / 180, 0.1}};
}

Preview drawPreview(const RenderScene& scene, std::span<const Trail> trails,
                    const Viewpoint& viewpoint, std::optional<EntityRange> focus) {
  constexpr double kShareAroundFocus = 0.15;
  const DrawList drawables(scene);
  const std::optional<Bounds> box = focus ? drawables.boundsOf(*focus) : std::nullopt;
  // What has no size is shown with a metre around it.
  const double size =
      box && box->max != box->min ? length(box->max - box->min) : 1 / kShareAroundFocus;
  const Framed shadowed = box ? Framed::around(*box, size) : foregroundOf(drawables.all());
  Framed framed = box ? Framed::around(*box, size * kShareAroundFocus) : shadowed;
  for (const Trail& trail : trails) {
    if (!focus || focus->contains(trail.origin)) {
      framed.points.insert(framed.points.end(), trail.points.begin(), trail.points.end());
    }
  }
  Preview preview{
      render(drawables.all(), strokesOf(trails), cameraFor(viewpoint, framed), shadowed),
      drawables.omissions()};
  if (focus && !box) {
    preview.omissions.emplace_back("the entity to focus on is gone, so the whole world is shown");
  }
  if (drawables.all().empty()) {
    preview.omissions.emplace_back("the world has nothing visible");
  }
  return preview;
}

}  // namespace worldc
