#include "worldc/format/model/geometry.h"

#include <algorithm>
#include <limits>

namespace worldc {
namespace {

constexpr Quat divided(Quat q, double k) { return {q.x / k, q.y / k, q.z / k, q.w / k}; }

/// Gram-Schmidt. An axis that a zero scale has flattened is rebuilt from the others.
Quat turnOfColumns(std::array<Vec3, 3> axes) {
  for (std::size_t first = 0; first < 3; ++first) {
    Vec3& a = axes[first];
    Vec3& b = axes[(first + 1) % 3];
    const Vec3 normal = cross(a, b);
    if (std::isnormal(length(normal)) && std::isnormal(length(a))) {
      a = a / length(a);
      axes[(first + 2) % 3] = normal / length(normal);
      b = cross(axes[(first + 2) % 3], a);
      return turnToAxes(axes[0], axes[1], axes[2]);
    }
  }
  return {};
}

}  // namespace

Vec3 columnOf(const Matrix& matrix, std::size_t column) {
  const auto& m = matrix.values;
  return {m[4 * column], m[4 * column + 1], m[4 * column + 2]};
}

Quat normalized(Quat turn) {
  if (std::abs(length(turn) - 1) <= 4 * std::numeric_limits<double>::epsilon()) {
    return turn;
  }
  const double largest =
      std::max({std::abs(turn.x), std::abs(turn.y), std::abs(turn.z), std::abs(turn.w)});
  if (largest == 0) {
    return {};
  }
  turn = divided(turn, largest);  // Or the squares could overflow.
  return divided(turn, length(turn));
}

Quat turnToAxes(Vec3 x, Vec3 y, Vec3 z) {
  // Each row is the answer times one of its own components; take a row whose factor is large.
  if (x.x + y.y + z.z > 0) {
    return normalized({y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
  }
  if (x.x >= y.y && x.x >= z.z) {
    return normalized({1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y});
  }
  if (y.y >= z.z) {
    return normalized({x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
  }
  return normalized({x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

Matrix matrixOf(const Pose& pose) {
  const Vec3 x = rotate(pose.rotation, {pose.scale.x, 0, 0});
  const Vec3 y = rotate(pose.rotation, {0, pose.scale.y, 0});
  const Vec3 z = rotate(pose.rotation, {0, 0, pose.scale.z});
  const Vec3 at = pose.position;
  return {{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, at.x, at.y, at.z, 1}};
}

Pose poseOf(const Matrix& matrix) {
  const Vec3 x = columnOf(matrix, 0);
  const Vec3 y = columnOf(matrix, 1);
  const Vec3 z = columnOf(matrix, 2);
  const double mirror = dot(cross(x, y), z) < 0 ? -1 : 1;
  return {.position = columnOf(matrix, 3),
          .rotation = turnOfColumns({x * mirror, y, z}),
          .scale = {length(x) * mirror, length(y), length(z)}};
}

Matrix operator*(const Matrix& a, const Matrix& b) {
  Matrix product;
  for (std::size_t column = 0; column < 4; ++column) {
    for (std::size_t row = 0; row < 4; ++row) {
      double sum = 0;
      for (std::size_t k = 0; k < 4; ++k) {
        sum += a.values[4 * k + row] * b.values[4 * column + k];
      }
      product.values[4 * column + row] = sum;
    }
  }
  return product;
}

Vec3 transformPoint(const Matrix& matrix, Vec3 point) {
  return columnOf(matrix, 0) * point.x + columnOf(matrix, 1) * point.y +
         columnOf(matrix, 2) * point.z + columnOf(matrix, 3);
}

void include(std::optional<Bounds>& bounds, Vec3 point) {
  const auto [min, max] = bounds.value_or(Bounds{point, point});
  bounds = {{std::min(min.x, point.x), std::min(min.y, point.y), std::min(min.z, point.z)},
            {std::max(max.x, point.x), std::max(max.y, point.y), std::max(max.z, point.z)}};
}

void include(std::optional<Bounds>& bounds, const Bounds& box, const Matrix& matrix) {
  for (const double x : {box.min.x, box.max.x}) {
    for (const double y : {box.min.y, box.max.y}) {
      for (const double z : {box.min.z, box.max.z}) {
        include(bounds, transformPoint(matrix, {x, y, z}));
      }
    }
  }
}

}  // namespace worldc
