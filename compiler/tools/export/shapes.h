#pragma once

#include "worldc/format/media/render_scene.h"
#include "worldc/format/model/kinds.h"

namespace worldc {

/// In VEML's space, which anchors a primitive at its lowest corner, but for spheres and capsules.
Bounds boundsOfShape(Shape shape);

/// It fills those bounds, mirrored in X as all of VEML is in a scene.
const Surface& surfaceOfShape(Shape shape);

/// Gives each vertex the mean normal of the triangles that share it.
void smoothNormals(Surface& surface);

}  // namespace worldc
