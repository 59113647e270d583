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

/// A layer's texture in linear light, averaged down to a square.
struct Tile {
  std::size_t side = 1;
  std::vector<Vec3> texels;

  Vec3 at(double u, double v) const {
    const auto along = [&](double x) {
      return std::min(static_cast<std::size_t>((x - std::floor(x)) * static_cast<double>(side)),
                      side - 1);
    };
    return texels[along(-v) * side + along(u)];
  }
};

std::optional<Tile> tileOf(const TerrainLayer& layer, const World& world, std::size_t side) try {
  const EmbeddedFile* file = world.fileAt(layer.diffuseTexture.text);
  if (!file) {
    return std::nullopt;
  }
  const Picture picture = decodePicture(file->content.chars());
  Tile tile{std::min({side, picture.width, picture.height})};
  tile.texels.resize(tile.side * tile.side);
  std::vector<double> counts(tile.texels.size());
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    const std::size_t texel = i / picture.width * tile.side / picture.height * tile.side +
                              i % picture.width * tile.side / picture.width;
    tile.texels[texel] = tile.texels[texel] + lightOf(picture.pixels[i]);
    ++counts[texel];
  }
  std::ranges::transform(tile.texels, counts, tile.texels.begin(),
                         [](Vec3 sum, double count) { return sum / count; });
  return tile;
} catch (const BadMedia&) {
  return std::nullopt;
}

std::vector<Vec3> layerColors(const Terrain& terrain, const World& world) {
  std::vector<Vec3> colors;
  for (const TerrainLayer& layer : terrain.layers) {
    const std::optional<Tile> mean = tileOf(layer, world, 1);
    colors.push_back(mean ? mean->texels.front()
                          : lightOf(pixelOf(kLayerPalette[colors.size() % kLayerPalette.size()])));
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

void paintTerrain(const Terrain& terrain, const World& world, Surface& surface,
                  RenderMaterial& material) {
  constexpr double kMetresPerTile = 8;
  constexpr double kPixelsPerMetre = 16;
  const double metres = std::max(terrain.length, terrain.width);
  const double pixels = std::clamp(std::ceil(metres * kPixelsPerMetre), 64.0, 2048.0);
  std::vector<std::optional<Tile>> tiles;
  for (const TerrainLayer& layer : terrain.layers) {
    tiles.push_back(tileOf(
        layer, world,
        static_cast<std::size_t>(std::clamp(pixels * kMetresPerTile / metres, 1.0, pixels))));
  }
  if (std::ranges::none_of(tiles, &std::optional<Tile>::has_value)) {
    return;
  }
  Picture picture(static_cast<std::size_t>(pixels), static_cast<std::size_t>(pixels));
  std::vector<Vec3> colors = layerColors(terrain, world);
  for (std::size_t y = 0; y < picture.height; ++y) {
    for (std::size_t x = 0; x < picture.width; ++x) {
      const Vec2 along{(static_cast<double>(x) + 0.5) / pixels,
                       (static_cast<double>(y) + 0.5) / pixels};
      std::ranges::transform(tiles, colors, colors.begin(),
                             [&](const std::optional<Tile>& tile, Vec3 plain) {
                               return tile ? tile->at(along.x * terrain.length / kMetresPerTile,
                                                      along.y * terrain.width / kMetresPerTile)
                                           : plain;
                             });
      picture.at(x, y) = pixelOfLight(colorAt(terrain, colors, along));
    }
  }
  const std::string png = encodePng(picture);
  material.colorTexture = {Array::copyOf(Scalar::Byte, std::as_bytes(std::span(png))),
                           SamplerWrap::Clamp, SamplerWrap::Clamp};
  surface.colors.clear();
  for (const Float3 position : surface.positions) {
    surface.texcoords.push_back({static_cast<float>(-position[0] / terrain.length),
                                 static_cast<float>(position[2] / terrain.width)});
  }
}

}  // namespace worldc
