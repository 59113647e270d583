#include "worldc/format/model/terrain.h"

#include <algorithm>

#include "worldc/format/model/geometry.h"

namespace worldc {
namespace {

struct BetweenSamples {
  std::size_t lower;
  std::size_t upper;
  double fraction;
};

BetweenSamples betweenSamples(double along, std::uint32_t samples) {
  if (samples == 1) {
    return {};
  }
  const double position = along * (samples - 1);
  const std::size_t lower = std::min<std::size_t>(static_cast<std::size_t>(position), samples - 2);
  return {lower, lower + 1, position - static_cast<double>(lower)};
}

}  // namespace

double valueAt(const Grid& grid, double alongX, double alongZ) {
  const BetweenSamples columns = betweenSamples(alongX, grid.columns);
  const BetweenSamples rows = betweenSamples(alongZ, grid.rows);
  const auto inRow = [&, values = grid.values.floats()](std::size_t row) {
    const auto cells = values.subspan(row * grid.columns);
    return blend<double>(cells[columns.lower], cells[columns.upper], columns.fraction);
  };
  return blend(inRow(rows.lower), inRow(rows.upper), rows.fraction);
}

std::optional<double> heightAt(const Terrain& terrain, double x, double z) {
  const bool over = x >= 0 && x <= terrain.length && z >= 0 && z <= terrain.width;
  if (!over) {
    return std::nullopt;
  }
  const Grid& grid = terrain.heights;
  return grid.values.empty() ? 0 : valueAt(grid, x / terrain.length, z / terrain.width);
}

}  // namespace worldc
