#pragma once

#include "worldc/format/model/geometry.h"

namespace worldc::xml3d {

/// Unlike the C library's, these give the same bits on every processor.
double sine(double radians);
double cosine(double radians);
double tangent(double radians);
double arcCosine(double value);

/// The axis need not have length 1. A zero axis is no turn.
Quat turnAbout(Vec3 axis, double radians);

Matrix translationMatrix(Vec3 offset);
Matrix rotationMatrix(Quat turn);
Matrix scaleMatrix(Vec3 factors);

bool isFinite(const Matrix& matrix);

}  // namespace worldc::xml3d
