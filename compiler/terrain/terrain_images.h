#pragma once

// A terrain's grids as images, seen from above: +X is to the right, and +Z is at the top.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "worldc/format/media/raster.h"
#include "worldc/format/model/terrain.h"

namespace worldc {

inline constexpr std::size_t kLayersPerSplatMap = 4;

/// Full white is the terrain's `height`.
Raster heightMapOf(const Terrain& terrain, SampleDepth depth);
/// Each has a layer in each channel.
std::vector<Raster> splatMapsOf(const Terrain& terrain, SampleDepth depth);

/// Whether a RAW height map is far smoother in the other byte order.
bool seemsByteSwapped(const Raster& heights);

struct TerrainImages {
  std::optional<Raster> heights;
  std::vector<Raster> splatMaps;      ///< None, or enough for every layer.
  std::optional<std::uint32_t> side;  ///< Of the square to resample the heights to.
};

struct ImportedTerrain {
  Terrain terrain;
  std::vector<std::string> notes;
};

/// The terrain with the grids of the images. A sample that the image would show as it is keeps its
/// exact value, and the others get short decimals. Masks are resampled if they would not fit the
/// heights. Throws `Failure` if the images do not suit the terrain.
ImportedTerrain importImages(Terrain terrain, const TerrainImages& images);

}  // namespace worldc
