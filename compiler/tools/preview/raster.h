#pragma once

// Finds the cells of a grid that a triangle or a line covers. Cell (0, 0) has its centre at (0.5,
// 0.5).

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <utility>

#include "worldc/format/model/geometry.h"

namespace worldc {

struct GridSize {
  std::size_t width = 0;
  std::size_t height = 0;
};

/// The cells, from the first to before the second, whose centres lie from `low` to `high`.
inline std::pair<std::size_t, std::size_t> cellsBetween(double low, double high,
                                                        std::size_t cells) {
  const auto cellAfter = [&](double at) {
    return at > 0 ? static_cast<std::size_t>(std::min(at + 0.5, static_cast<double>(cells))) : 0;
  };
  return {cellAfter(low), cellAfter(high)};
}

/// Calls `visit(cell, weights)`, where the weights of the three corners add up to 1.
template <class Visit>
void coverTriangle(const std::array<Vec3, 3>& corners, GridSize size, Visit visit) {
  const auto& [a, b, c] = corners;
  const auto [left, right] =
      cellsBetween(std::min({a.x, b.x, c.x}), std::max({a.x, b.x, c.x}), size.width);
  const auto [top, bottom] =
      cellsBetween(std::min({a.y, b.y, c.y}), std::max({a.y, b.y, c.y}), size.height);
  const double area = cross(b - a, c - a).z;
  for (std::size_t y = top; y < bottom && std::isnormal(area); ++y) {
    for (std::size_t x = left; x < right; ++x) {
      const Vec3 at{static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5, 0};
      const Vec3 weights =
          Vec3{cross(b - at, c - at).z, cross(c - at, a - at).z, cross(a - at, b - at).z} / area;
      if (weights.x >= 0 && weights.y >= 0 && weights.z >= 0) {
        visit(y * size.width + x, weights);
      }
    }
  }
}

/// Calls `visit(cell, fraction)` for a line with square ends; the fraction is 0 at `from` and 1 at
/// `to`.
template <class Visit>
void coverLine(Vec3 from, Vec3 to, double thickness, GridSize size, Visit visit) {
  const Vec3 run{to.x - from.x, to.y - from.y, 0};
  const Vec3 ahead = (length(run) > 0 ? run / length(run) : Vec3{1, 0, 0}) * (thickness / 2);
  const Vec3 aside{-ahead.y, ahead.x, 0};
  coverTriangle({from - ahead - aside, from - ahead + aside, to + ahead + aside}, size,
                [&](std::size_t cell, Vec3 weights) { visit(cell, weights.z); });
  coverTriangle({to + ahead + aside, to + ahead - aside, from - ahead - aside}, size,
                [&](std::size_t cell, Vec3 weights) { visit(cell, 1 - weights.z); });
}

}  // namespace worldc
