#include "worldc/format/inspect/diff/nearness.h"

#include <algorithm>
#include <numbers>

#include <fmt/core.h>

#include "worldc/format/support/numbers.h"

namespace worldc::diff {
namespace {

constexpr double kNoise = 1e-12;

/// So that 1.1 is within 0.1 of 1, though their doubles are a little further apart.
double withRounding(double tolerance) { return tolerance * (1 + 1e-9); }

double withoutNoise(double value) {
  return std::abs(value) < kNoise
             ? 0
             : parseNumber<double>(fmt::format("{:.12g}", value)).value_or(value);
}

std::optional<Pose> plainPoseOf(const Matrix& matrix) {
  Pose pose = poseOf(matrix);
  const double size = std::max({1.0, std::abs(pose.scale.x), pose.scale.y, pose.scale.z});
  if (!areNear(matrixOf(pose), matrix, {.metres = kNoise * size})) {
    return std::nullopt;
  }
  const auto tidy = [](std::string_view, double& value) { value = withoutNoise(value); };
  forEachField(pose.rotation, tidy);
  forEachField(pose.scale, tidy);
  return pose;
}

}  // namespace

bool isLength(std::string_view field) {
  constexpr auto kLengths =
      words("position", "heights", "length", "width", "height", "minDistance", "maxDistance");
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
  const Quat between = a * Quat{-b.x, -b.y, -b.z, b.w};
  const double radians =
      2 * std::atan2(length(Vec3{between.x, between.y, between.z}), std::abs(between.w));
  return tolerance.degrees > 0 &&
         radians * 180 / std::numbers::pi <= withRounding(tolerance.degrees);
}

bool areNear(const Matrix& a, const Matrix& b, Tolerance tolerance) {
  return std::ranges::equal(a.values, b.values,
                            [&](double x, double y) { return areNear(x, y, tolerance.metres); });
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
