#pragma once

#include <span>
#include <string>
#include <vector>

#include "worldc/compiler/tools/preview/camera.h"
#include "worldc/format/media/picture.h"
#include "worldc/format/media/render_scene.h"
#include "worldc/format/model/recording.h"
#include "worldc/format/model/world.h"

namespace worldc {

enum class ViewPreset : std::uint8_t { Angle, Top };
constexpr auto wordsOf(ViewPreset /*tag*/) { return words("angle", "top"); }

/// It has yet to be given a size.
Viewpoint viewpointIn(Handedness handedness, ViewPreset preset);

/// The camera of a view, or else one that looks forward from the entity. Nothing if it is not in
/// the scene.
std::optional<PlacedCamera> cameraAt(const RenderScene& scene, EntityIndex entity,
                                     Handedness handedness);

/// Points in the scene, joined by a line that nothing hides.
struct Trail {
  std::vector<Vec3> points;
  EntityIndex origin = EntityIndex::None;  ///< It decides the colour.
  bool isCopy = false;                     ///< Copies are many, and so are drawn thin.
};

/// One for each track that moved of itself, and not only with its parent.
std::vector<Trail> trailsOf(const Recording& recording, Handedness handedness);

struct Preview {
  Picture picture;
  std::vector<std::string> omissions;
};

/// Frames the focus, or else the foreground. Lights the scene by a sun of its own, with shadows,
/// whatever lights it has.
Preview drawPreview(const RenderScene& scene, std::span<const Trail> trails,
                    const Viewpoint& viewpoint, std::optional<EntityRange> focus = {});

}  // namespace worldc
