#include "worldc/format/media/unshear.h"

#include <array>
#include <cmath>

namespace worldc {
namespace {

using Axes = std::array<Vec3, 3>;

bool isSquare(Vec3 a, Vec3 b) {
  constexpr double kNoiseOfFloats = 1e-6;
  return !(std::abs(dot(a, b)) > kNoiseOfFloats * length(a) * length(b));
}

void turnPair(Vec3& a, Vec3& b, double tangent) {
  const double cosine = 1 / std::sqrt(1 + tangent * tangent);
  const Vec3 turned = (a - b * tangent) * cosine;
  b = (a * tangent + b) * cosine;
  a = turned;
}

}  // namespace

// A singular value decomposition by Hestenes's method: pairs of columns are turned until all are
// square to each other, and the same turns of the unit axes give what must be undone first.
Unsheared unshear(const Matrix& matrix) {
  constexpr std::size_t kMostTurns = 60;
  Axes columns{columnOf(matrix, 0), columnOf(matrix, 1), columnOf(matrix, 2)};
  Axes axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  bool sheared = false;
  for (std::size_t turn = 0, square = 0; turn < kMostTurns && square < 3; ++turn, ++square) {
    Vec3& a = columns[turn % 3];
    Vec3& b = columns[(turn + 1) % 3];
    if (!isSquare(a, b)) {
      const double lean = (dot(b, b) - dot(a, a)) / (2 * dot(a, b));
      const double tangent = std::copysign(1 / (std::abs(lean) + std::sqrt(1 + lean * lean)), lean);
      turnPair(a, b, tangent);
      turnPair(axes[turn % 3], axes[(turn + 1) % 3], tangent);
      sheared = true;
      square = 0;
    }
  }
  if (!sheared) {
    return {poseOf(matrix)};
  }
  const auto [x, y, z] = columns;
  const Vec3 at = columnOf(matrix, 3);
  const Quat turn = turnToAxes(axes[0], axes[1], axes[2]);
  return {poseOf({{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, at.x, at.y, at.z, 1}}),
          Quat{-turn.x, -turn.y, -turn.z, turn.w}};
}

}  // namespace worldc
