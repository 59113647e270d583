#include "worldc/validator/xml3d/matrices.h"

#include <algorithm>

#include <sleef.h>

namespace worldc::xml3d {

double sine(double radians) { return Sleef_cinz_sind1_u10purec(radians); }
double cosine(double radians) { return Sleef_cinz_cosd1_u10purec(radians); }
double tangent(double radians) { return Sleef_cinz_tand1_u10purec(radians); }
double arcCosine(double value) { return Sleef_cinz_acosd1_u10purec(value); }

Quat turnAbout(Vec3 axis, double radians) {
  if (!std::isnormal(length(axis))) {
    return {};
  }
  const Vec3 part = axis / length(axis) * sine(radians / 2);
  return {part.x, part.y, part.z, cosine(radians / 2)};
}

Matrix translationMatrix(Vec3 offset) { return matrixOf({.position = offset}); }
Matrix rotationMatrix(Quat turn) { return matrixOf({.rotation = turn}); }
Matrix scaleMatrix(Vec3 factors) { return matrixOf({.scale = factors}); }

bool isFinite(const Matrix& matrix) {
  return std::ranges::all_of(matrix.values, [](double value) { return std::isfinite(value); });
}

}  // namespace worldc::xml3d
