#include "worldc/format/model/terrain.h"

#include <algorithm>

namespace worldc {
namespace {

struct BetweenSamples {
  std::size_t lower;
  double fraction;
};

BetweenSamples betweenSamples(double distance, double side, std::uint32_t samples) {
  const double position = distance / side * (samples - 1);
  const std::size_t lower = std::min<std::size_t>(static_cast<std::size_t>(position), samples - 2);
  return {lower, position - static_cast<double>(lower)};
}

/// Not `std::lerp`, whose rounding differs between standard libraries.
constexpr double blend(double a, double b, double fraction) { return a + (b - a) * fraction; }

}  // namespace

std::optional<double> heightAt(const Terrain& terrain, double x, double z) {
  const bool over = x >= 0 && x <= terrain.length && z >= 0 && z <= terrain.width;
  if (!over) {
    return std::nullopt;
  }
  const Grid& grid = terrain.heights;
  if (grid.values.empty()) {
    return 0;
  }
  const auto [column, alongX] = betweenSamples(x, terrain.length, grid.columns);
  const auto [row, alongZ] = betweenSamples(z, terrain.width, grid.rows);
  const auto nearRow = grid.values.floats().subspan(row * grid.columns + column);
  const auto farRow = nearRow.subspan(grid.columns);
  return blend(blend(nearRow[0], nearRow[1], alongX), blend(farRow[0], farRow[1], alongX), alongZ);
}

}  // namespace worldc
