#include "worldc/compiler/tools/diff/tolerance.h"

#include <algorithm>
#include <limits>
#include <numbers>

#include <fmt/core.h>

#include "worldc/format/support/numbers.h"

namespace worldc::diff {
namespace {

constexpr double kNoise = 1e-12;

/// So that 1.1 is within 0.1 of 1, though their doubles are a little further apart.
double withRounding(double tolerance) { return tolerance * (1 + 1e-9); }

double radiansIn(double degrees) { return degrees * std::numbers::pi / 180; }

/// People write matrices with six digits or so, and the pose of one has no more.
std::optional<Pose> plainPoseOf(const Matrix& matrix) {
  Pose pose = poseOf(matrix);
  const double size = std::max({std::abs(pose.scale.x), pose.scale.y, pose.scale.z});
  const auto fitsWithin = [&](double error) {
    return std::ranges::equal(matrixOf(pose).values, matrix.values,
                              [&](double a, double b) { return areNear(a, b, error * size); });
  };
  if (!fitsWithin(1e-5)) {
    return std::nullopt;
  }
  const int digits = fitsWithin(kNoise) ? 12 : 5;
  const auto tidy = [digits](std::string_view, double& value) {
    value = parseNumber<double>(fmt::format("{:.{}g}", value, digits)).value_or(value);
  };
  forEachField(pose.scale, tidy);
  forEachField(pose.rotation, [&](std::string_view name, double& value) {
    value = std::abs(value) < kNoise ? 0 : value;
    tidy(name, value);
  });
  return pose;
}

}  // namespace

double degreesOf(Quat rotation) {
  const double sine = length(Vec3{rotation.x, rotation.y, rotation.z});
  return 2 * std::atan2(sine, std::abs(rotation.w)) / radiansIn(1);
}

bool isLength(std::string_view field) {
  constexpr auto kLengths =
      words("heights", "length", "width", "height", "minDistance", "maxDistance");
  return std::ranges::find(kLengths, field.substr(field.rfind('.') + 1)) != kLengths.end();
}

bool areNear(double a, double b, double tolerance) {
  return a == b || std::abs(a - b) <= withRounding(tolerance);
}

bool areNear(Vec3 a, Vec3 b, Tolerance tolerance) {
  return a == b || (tolerance.metres > 0 && length(a - b) <= withRounding(tolerance.metres));
}

bool areNear(Quat a, Quat b, Tolerance tolerance) {
  if (a == b || a == Quat{-b.x, -b.y, -b.z, -b.w}) {
    return true;
  }
  return tolerance.degrees > 0 &&
         degreesOf(Turn{a, b}.between()) <= withRounding(tolerance.degrees);
}

bool areNear(const Matrix& a, const Matrix& b, Tolerance tolerance) {
  const auto axisIsNear = [&](std::size_t axis) {
    const Vec3 from = columnOf(a, axis);
    const Vec3 to = columnOf(b, axis);
    return a.values[4 * axis + 3] == b.values[4 * axis + 3] &&
           areNear(length(from), length(to), tolerance.metres + kNoise * length(from)) &&
           std::atan2(length(cross(from, to)), dot(from, to)) <=
               radiansIn(tolerance.degrees) + kNoise;
  };
  return a == b || (tolerance.metres + tolerance.degrees > 0 &&
                    std::ranges::all_of(std::to_array<std::size_t>({0, 1, 2, 3}), axisIsNear));
}

bool areNearAsFloats(double a, double b, double tolerance) {
  const double rounding =
      std::numeric_limits<float>::epsilon() * std::max(std::abs(a), std::abs(b));
  return a == b || (std::isnan(a) && std::isnan(b)) ||
         (tolerance > 0 && std::isfinite(rounding) && std::abs(a - b) <= tolerance + rounding);
}

double toleranceOfArray(std::string_view name, Tolerance tolerance) {
  return name == "position" ? tolerance.metres
         : name == "normal" ? radiansIn(tolerance.degrees)
                            : 0;
}

Matrix axesOf(Matrix matrix) {
  std::fill_n(&matrix.values[12], 3, 0);
  return matrix;
}

std::optional<std::pair<Pose, Pose>> posesOf(const Matrix& a, const Matrix& b) {
  const std::optional<Pose> first = plainPoseOf(a);
  const std::optional<Pose> second = plainPoseOf(b);
  if (!first || !second ||
      (first->position == second->position && first->scale == second->scale &&
       areNear(first->rotation, second->rotation, {}))) {
    return std::nullopt;
  }
  return std::pair(*first, *second);
}

}  // namespace worldc::diff
