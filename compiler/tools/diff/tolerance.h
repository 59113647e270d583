#pragma once

// What a tolerance means for each sort of value. At zero, only equal meanings are near.

#include <optional>
#include <string_view>
#include <utility>

#include "worldc/compiler/tools/diff/change.h"
#include "worldc/format/model/geometry.h"

namespace worldc::diff {

/// Whether the plain numbers of a field, such as `behaviours[follow].minDistance`, are metres.
bool isLength(std::string_view field);

bool areNear(double a, double b, double tolerance);
/// A scale counts as the size of a thing of 1 m.
bool areNear(Vec3 a, Vec3 b, Tolerance tolerance);
/// `q` and `-q` are one turn.
bool areNear(Quat a, Quat b, Tolerance tolerance);
/// Axis by axis, in length and in direction.
bool areNear(const Matrix& a, const Matrix& b, Tolerance tolerance);
/// For numbers that were stored as floats. NaN is near itself alone.
bool areNearAsFloats(double a, double b, double tolerance);

/// For each number of the mesh field of that name.
double toleranceOfArray(std::string_view name, Tolerance tolerance);

/// The matrix without its move.
Matrix axesOf(Matrix matrix);

/// Two matrices as poses, without the noise of taking them apart. Nothing if the poses
/// would not show how they differ, as with shear.
std::optional<std::pair<Pose, Pose>> posesOf(const Matrix& a, const Matrix& b);

}  // namespace worldc::diff
