#pragma once

#include "worldc/format/media/render_scene.h"
#include "worldc/format/model/world.h"

namespace worldc {

/// A vertex for each height, mirrored in X, and coloured by the layers that show there. A layer's
/// colour is the mean of its diffuse texture if the world has embedded that, else one of a palette.
Surface surfaceOfTerrain(const Terrain& terrain, const World& world);

/// Gives such a surface a texture in place of its colours, with the layers' textures repeated as
/// WebVerse repeats them. Does nothing if no layer has one.
void paintTerrain(const Terrain& terrain, const World& world, Surface& surface,
                  RenderMaterial& material);

}  // namespace worldc
