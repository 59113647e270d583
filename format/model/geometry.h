#pragma once

// Metres, +Y up, column vectors. The world records its handedness; no formula here depends on it.
// Only + - * / and sqrt are used, which IEEE 754 defines exactly, so results are the same bits on
// every processor.

#include <array>
#include <cmath>
#include <optional>

#include "worldc/format/model/record.h"

namespace worldc {

struct Vec2 {
  double x = 0;
  double y = 0;
  WORLDC_RECORD(Vec2, x, y)
};

struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;
  WORLDC_RECORD(Vec3, x, y, z)
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 v, double k) { return {v.x * k, v.y * k, v.z * k}; }
constexpr Vec3 operator/(Vec3 v, double k) { return {v.x / k, v.y / k, v.z / k}; }
/// Component by component.
constexpr Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
constexpr double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Vec3 v) { return std::sqrt(dot(v, v)); }

struct Quat {
  double x = 0;
  double y = 0;
  double z = 0;
  double w = 1;
  WORLDC_RECORD(Quat, x, y, z, w)
};

/// Turns by `b`, then by `a`.
constexpr Quat operator*(Quat a, Quat b) {
  return {
      a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

/// `turn` must have length 1.
constexpr Vec3 rotate(Quat turn, Vec3 v) {
  const Vec3 axis{turn.x, turn.y, turn.z};
  const Vec3 twice = cross(axis, v) * 2;
  return v + twice * turn.w + cross(axis, twice);
}

inline double length(Quat q) { return std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w); }

/// The same turn with length 1, or the identity for zero. Normalising twice changes nothing.
Quat normalized(Quat turn);

/// The turn that takes the unit axes to these, which must be orthonormal with `z == cross(x, y)`.
Quat turnToAxes(Vec3 x, Vec3 y, Vec3 z);

/// Scales, then turns, then moves.
struct Pose {
  Vec3 position;
  Quat rotation;
  Vec3 scale{1, 1, 1};
  static constexpr std::string_view kName = "scale";
  WORLDC_RECORD(Pose, position, rotation, scale)
};

/// Column-major.
struct Matrix {
  std::array<double, 16> values{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  static constexpr std::string_view kName = "matrix";
  WORLDC_RECORD(Matrix, values)
};

Matrix matrixOf(const Pose& pose);
/// The nearest pose: shear and perspective are dropped, and a mirror becomes a negative X scale.
Pose poseOf(const Matrix& matrix);
/// Applies `b`, then `a`.
Matrix operator*(const Matrix& a, const Matrix& b);
/// Ignores perspective.
Vec3 transformPoint(const Matrix& matrix, Vec3 point);
/// Columns 0 to 2 are the axes, and 3 is the origin.
Vec3 columnOf(const Matrix& matrix, std::size_t column);

/// A box along the axes.
struct Bounds {
  Vec3 min;
  Vec3 max;
};

/// `b` for a fraction of 1. Not `std::lerp`, whose rounding differs between standard libraries.
template <class Value>
constexpr Value blend(Value a, Value b, double fraction) {
  return a + (b - a) * fraction;
}

/// Each grows `bounds`, which start as nothing.
void include(std::optional<Bounds>& bounds, Vec3 point);
void include(std::optional<Bounds>& bounds, const Bounds& box, const Matrix& matrix);

}  // namespace worldc
