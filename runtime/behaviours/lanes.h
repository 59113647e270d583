#pragma once

#include "worldc/format/model/geometry.h"

namespace worldc::sim {

/// Four numbers that each operation works on at once, with the rounding that it has for one. The
/// first three may be a `Vec3`.
class Lanes {
 public:
  Lanes() = default;
  Lanes(double a, double b, double c, double d) : values_{a, b, c, d} {}
  explicit Lanes(Vec3 vector) : Lanes(vector.x, vector.y, vector.z, 0) {}

  double operator[](int lane) const { return values_[lane]; }
  Vec3 vec3() const { return {values_[0], values_[1], values_[2]}; }

  Lanes operator+(const Lanes& other) const { return Lanes(values_ + other.values_); }
  Lanes operator-(const Lanes& other) const { return Lanes(values_ - other.values_); }
  Lanes operator*(const Lanes& other) const { return Lanes(values_ * other.values_); }
  Lanes operator*(double factor) const { return Lanes(values_ * factor); }
  Lanes operator/(double divisor) const { return Lanes(values_ / divisor); }

 private:
  using Values = double __attribute__((vector_size(4 * sizeof(double))));

  explicit Lanes(const Values& values) : values_(values) {}

  Values values_;
};

}  // namespace worldc::sim
