#include "worldc/compiler/publish/player_terrain.h"

#include <algorithm>
#include <cmath>

#include "worldc/validator/webverse/webverse.h"

namespace worldc::publish {
namespace {

double fractionAt(std::size_t index, std::size_t count) {
  return static_cast<double>(index) / static_cast<double>(std::max<std::size_t>(count, 2) - 1);
}

bool isLevel(const Grid& grid) {
  const std::span<const float> values = grid.values.floats();
  return std::ranges::adjacent_find(values, std::not_equal_to()) == values.end();
}

/// New values are rounded to whole `steps` in 1, which keeps their text short.
Grid squareOf(const Grid& grid, std::uint32_t side, double most, double steps) {
  if (grid.rows == side && grid.columns == side) {
    return grid;
  }
  std::vector<float> values(std::size_t{side} * side);
  for (std::size_t i = 0; i < values.size() && !grid.values.empty(); ++i) {
    const double value = valueAt(grid, fractionAt(i % side, side), fractionAt(i / side, side));
    values[i] = static_cast<float>(std::clamp(std::round(value * steps) / steps, 0.0, most));
  }
  return {side, side, Array(std::move(values))};
}

/// However WebVerse resamples level ground, it stays level.
Grid heightsFor(const Terrain& terrain) {
  constexpr double kStepsPerMetre = 10'000;
  return squareOf(terrain.heights,
                  isLevel(terrain.heights) ? 2 : webverse::resampledSideOf(terrain), terrain.height,
                  kStepsPerMetre);
}

}  // namespace

bool fitsPlayer(const Terrain& terrain) {
  return std::min(terrain.length, terrain.width) >= 1 &&
         (isLevel(terrain.heights) ||
          webverse::resampledSideOf(terrain) <= webverse::kTerrainRowsBeforeTimeout);
}

double resamplingErrorOf(const Terrain& terrain) {
  const Grid& authored = terrain.heights;
  const Grid published = heightsFor(terrain);
  const std::span<const float> heights = authored.values.floats();
  double error = 0;
  for (std::size_t i = 0; i < heights.size(); ++i) {
    const double height = valueAt(published, fractionAt(i % authored.columns, authored.columns),
                                  fractionAt(i / authored.columns, authored.rows));
    error = std::max(error, std::abs(height - heights[i]));
  }
  return error;
}

bool growsVast(const Terrain& terrain) {
  constexpr std::uint32_t kVastSide = 1025;
  const std::uint32_t side = webverse::resampledSideOf(terrain);
  return !isLevel(terrain.heights) && side >= kVastSide && side > 2 * terrain.heights.rows;
}

Terrain forPlayer(Terrain terrain) {
  constexpr double kStepsOfWeight = 100;
  terrain.heights = heightsFor(terrain);
  terrain.type = TerrainType::Hybrid;
  terrain.height = std::max(terrain.height, 1.0);
  if (terrain.layers.size() <= 1) {
    // The first layer covers whatever the masks do not reach.
    terrain.layers.resize(1);
    const std::uint32_t side = std::min(terrain.heights.rows - 1, webverse::kTerrainWeightsASide);
    terrain.layers.front().weights = {side, side,
                                      Array(std::vector<float>(std::size_t{side} * side, 1))};
  }
  for (TerrainLayer& layer : terrain.layers) {
    if (terrain.layers.size() > 1) {
      layer.weights = squareOf(layer.weights, webverse::kTerrainWeightsASide, 1, kStepsOfWeight);
    }
    // WebVerse drops a layer that has one of these out of range.
    layer.metallic = std::clamp(layer.metallic, 0.0F, 1.0F);
    layer.smoothness = std::clamp(layer.smoothness, 0.0F, 1.0F);
  }
  return terrain;
}

}  // namespace worldc::publish
