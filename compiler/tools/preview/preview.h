#pragma once

#include <span>
#include <string>
#include <vector>

#include "worldc/compiler/tools/preview/raster.h"
#include "worldc/format/media/picture.h"
#include "worldc/format/media/render_scene.h"
#include "worldc/format/model/recording.h"
#include "worldc/format/model/world.h"

namespace worldc {

/// A parallel projection that fits the scene, but for vast floors and sky domes.
struct Viewpoint {
  double azimuthDegrees = 0;     ///< 0 looks along -Z; more goes round to the viewer's right.
  double elevationDegrees = 90;  ///< 90 looks straight down.
  double zoom = 1;
  GridSize size;
};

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

/// Lights the scene by a sun of its own, with shadows, whatever lights it has.
Preview drawPreview(const RenderScene& scene, std::span<const Trail> trails,
                    const Viewpoint& viewpoint);

}  // namespace worldc
