#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "worldc/format/model/array.h"
#include "worldc/format/model/values.h"

namespace worldc {

/// Floats, row after row. Rows advance along +Z, and the cells of a row along +X.
struct Grid {
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
  Array values;
  WORLDC_RECORD(Grid, rows, columns, values)
};

struct TerrainLayer {
  Url diffuseTexture;
  Url normalTexture;
  Url maskTexture;
  Color specular = Color::Black;
  float metallic = 0;
  float smoothness = 0;
  Grid weights;  ///< From 0 to 1: how strongly the layer shows.
  WORLDC_RECORD(TerrainLayer, diffuseTexture, normalTexture, maskTexture, specular, metallic,
                smoothness, weights)
};

enum class TerrainType : std::uint8_t { Heightmap, Hybrid, Voxel };
constexpr auto wordsOf(TerrainType /*tag*/) { return words("heightmap", "hybrid", "voxel"); }

/// Ground that spreads along the world's +X and +Z from its entity's position. It is neither turned
/// nor scaled, whatever its own transform or its parent's says.
struct Terrain {
  double length = 0;  ///< Metres along X.
  double width = 0;   ///< Metres along Z.
  double height = 0;  ///< No sample is higher.
  TerrainType type = TerrainType::Heightmap;
  /// Metres above the entity. The first and last samples lie on the edges. Empty means flat.
  Grid heights;
  std::vector<TerrainLayer> layers;
  static constexpr std::string_view kName = "terrain";
  WORLDC_RECORD(Terrain, length, width, height, type, heights, layers)
};

/// The bilinear value at fractions, from 0 to 1, of a grid's sides. The grid must not be empty.
double valueAt(const Grid& grid, double alongX, double alongZ);

/// The bilinear height at (x, z), all measured from the terrain's position; nothing off its edges.
std::optional<double> heightAt(const Terrain& terrain, double x, double z);

}  // namespace worldc
