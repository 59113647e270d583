#include "worldc/compiler/tools/export/terrain_surface.h"

#include <algorithm>

#include "worldc/compiler/tools/export/shapes.h"
#include "worldc/format/media/media_format.h"
#include "worldc/format/media/picture.h"

namespace worldc {
namespace {

/// Grass, earth, rock, sand, snow and moss.
constexpr std::array kLayerPalette{Color{0x6a9a4bff}, Color{0x8a6b47ff}, Color{0x8c8a86ff},
                                   Color{0xd8c690ff}, Color{0xeef1f4ff}, Color{0x3f6238ff}};

std::optional<Vec3> meanLightOf(const EmbeddedFile& file) {
  try {
    const Picture picture = decodePicture(file.content.chars());
    Vec3 sum;
    for (const Pixel pixel : picture.pixels) {
      sum = sum + lightOf(pixel);
    }
    return sum / static_cast<double>(picture.pixels.size());
  } catch (const BadMedia&) {
    return std::nullopt;
  }
}

std::vector<Vec3> layerColors(const Terrain& terrain, const World& world) {
  std::vector<Vec3> colors;
  for (const TerrainLayer& layer : terrain.layers) {
    const EmbeddedFile* texture = world.fileAt(layer.diffuseTexture.text);
    const Color standIn = kLayerPalette[colors.size() % kLayerPalette.size()];
    colors.push_back(
        (texture ? meanLightOf(*texture) : std::nullopt).value_or(lightOf(pixelOf(standIn))));
  }
  return colors;
}

Vec3 colorAt(const Terrain& terrain, std::span<const Vec3> colors, Vec2 along) {
  Vec3 sum;
  double total = 0;
  for (std::size_t i = 0; i < colors.size(); ++i) {
    const Grid& mask = terrain.layers[i].weights;
    if (const double weight = mask.values.empty() ? 0 : valueAt(mask, along.x, along.y);
        weight > 0) {
      sum = sum + colors[i] * std::min(weight, 1.0);
      total += std::min(weight, 1.0);
    }
  }
  if (total > 0) {
    return sum / total;
  }
  return colors.empty() ? lightOf(pixelOf(kLayerPalette.front())) : colors.front();
}

}  // namespace

Surface surfaceOfTerrain(const Terrain& terrain, const World& world) {
  // Flat ground still needs vertices wherever its layers change.
  const bool flat = terrain.heights.values.empty();
  const Grid& lattice =
      flat && !terrain.layers.empty() ? terrain.layers.front().weights : terrain.heights;
  const std::uint32_t rows = lattice.values.empty() ? 2 : std::max(lattice.rows, 2U);
  const std::uint32_t columns = lattice.values.empty() ? 2 : std::max(lattice.columns, 2U);
  const std::vector<Vec3> colors = layerColors(terrain, world);
  const std::span<const float> heights = terrain.heights.values.floats();

  Surface surface;
  for (std::uint32_t row = 0; row < rows; ++row) {
    for (std::uint32_t column = 0; column < columns; ++column) {
      const Vec2 along{column / (columns - 1.0), row / (rows - 1.0)};
      const std::uint32_t here = row * columns + column;
      surface.positions.push_back(
          narrowed({-along.x * terrain.length, flat ? 0 : heights[here], along.y * terrain.width}));
      surface.colors.push_back(narrowed(colorAt(terrain, colors, along)));
      if (row > 0 && column > 0) {
        const std::uint32_t before = here - columns;
        surface.indices.insert(surface.indices.end(),
                               {before - 1, before, here, before - 1, here, here - 1});
      }
    }
  }
  smoothNormals(surface);
  return surface;
}

}  // namespace worldc
