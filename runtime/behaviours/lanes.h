#pragma once

#include <cmath>
#include <cstddef>

#include "worldc/format/model/geometry.h"

namespace worldc::sim {

/// Four numbers that each operation works on at once, with the rounding that it has for one. The
/// first three may be a `Vec3`.
class Lanes {
  using Values = double __attribute__((vector_size(4 * sizeof(double))));

 public:
  static constexpr std::size_t kCount = 4;

  /// The lanes in which a comparison holds.
  class Mask {
   public:
    using Bits = decltype(Values() < Values());

    Mask() = default;
    explicit Mask(const Bits& bits) : bits_(bits) {}

    bool operator[](std::size_t lane) const { return bits_[lane] != 0; }
    Mask operator&(const Mask& other) const { return Mask(bits_ & other.bits_); }
    Mask operator~() const { return Mask(~bits_); }
    Lanes choose(const Lanes& where, const Lanes& elsewhere) const {
      return Lanes(bits_ ? where.values_ : elsewhere.values_);
    }

   private:
    Bits bits_;
  };

  Lanes() = default;
  Lanes(double a, double b, double c, double d) : values_{a, b, c, d} {}
  explicit Lanes(Vec3 vector) : Lanes(vector.x, vector.y, vector.z, 0) {}
  static Lanes all(double value) { return {value, value, value, value}; }

  double operator[](std::size_t lane) const { return values_[lane]; }
  void set(std::size_t lane, double value) { values_[lane] = value; }
  Vec3 vec3() const { return {values_[0], values_[1], values_[2]}; }

  Lanes operator-() const { return Lanes(-values_); }
  Lanes operator+(const Lanes& other) const { return Lanes(values_ + other.values_); }
  Lanes operator-(const Lanes& other) const { return Lanes(values_ - other.values_); }
  Lanes operator*(const Lanes& other) const { return Lanes(values_ * other.values_); }
  Lanes operator/(const Lanes& other) const { return Lanes(values_ / other.values_); }
  Lanes operator*(double factor) const { return Lanes(values_ * factor); }
  Lanes operator/(double divisor) const { return Lanes(values_ / divisor); }

  Mask operator<(const Lanes& other) const { return Mask(values_ < other.values_); }
  Mask operator<=(const Lanes& other) const { return Mask(values_ <= other.values_); }
  Mask operator==(const Lanes& other) const { return Mask(values_ == other.values_); }

  Lanes abs() const {
    return {std::abs(values_[0]), std::abs(values_[1]), std::abs(values_[2]), std::abs(values_[3])};
  }
  Lanes squareRoot() const {
    return {std::sqrt(values_[0]), std::sqrt(values_[1]), std::sqrt(values_[2]),
            std::sqrt(values_[3])};
  }

 private:
  explicit Lanes(const Values& values) : values_(values) {}

  Values values_;
};

}  // namespace worldc::sim
