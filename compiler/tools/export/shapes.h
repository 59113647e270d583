#pragma once

#include "worldc/format/media/render_scene.h"
#include "worldc/format/model/kinds.h"

namespace worldc {

/// It fills `boundsOfShape`, mirrored in X as all of VEML is in a scene.
const Surface& surfaceOfShape(Shape shape);

/// Gives each vertex the mean normal of the triangles that share it.
void smoothNormals(Surface& surface);

}  // namespace worldc
