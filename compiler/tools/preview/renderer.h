#pragma once

#include <span>

#include "worldc/compiler/tools/preview/camera.h"

namespace worldc {

/// A line in the scene that nothing hides. One without length is a square.
struct Stroke {
  Vec3 from;
  Vec3 to;
  double pixels;
  Color color;
};

/// It has several cells for each pixel of the viewpoint's size.
Camera cameraFor(Viewpoint viewpoint, const Framed& framed);

/// Lights the drawables by a sun of its own, which casts shadows on what is `shadowed`.
Picture render(std::span<const Drawable> drawables, std::span<const Stroke> strokes,
               const Camera& camera, const Framed& shadowed);

}  // namespace worldc
