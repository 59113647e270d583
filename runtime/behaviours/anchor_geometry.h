#pragma once

// The poses of anchored entities, worked out for four at once. Each lane gets the bits that
// `normalized`, `turnToAxes` and the rest of geometry.h give for one.

#include <array>
#include <limits>

#include "worldc/runtime/behaviours/lanes.h"

namespace worldc::sim::lanes {

struct Vec {
  Lanes x;
  Lanes y;
  Lanes z;

  Vec operator-(const Vec& other) const { return {x - other.x, y - other.y, z - other.z}; }
  Vec operator/(const Lanes& divisor) const { return {x / divisor, y / divisor, z / divisor}; }
  Lanes length() const { return (x * x + y * y + z * z).squareRoot(); }
  Vec cross(const Vec& other) const {
    return {y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x};
  }
  Vec midwayTo(const Vec& other) const {
    return {x * 0.5 + other.x * 0.5, y * 0.5 + other.y * 0.5, z * 0.5 + other.z * 0.5};
  }
};

struct Turn {
  Lanes x;
  Lanes y;
  Lanes z;
  Lanes w;

  Turn operator/(const Lanes& by) const { return {x / by, y / by, z / by, w / by}; }
  Lanes length() const { return (x * x + y * y + z * z + w * w).squareRoot(); }
};

/// What fitting changes of four poses. The rotation only counts where `turns` holds.
struct Fitted {
  Vec position;
  Turn rotation;
  Lanes::Mask turns;
  Lanes width;
  Lanes height;
};

inline Turn choose(const Lanes::Mask& first, const Turn& a, const Turn& b) {
  return {first.choose(a.x, b.x), first.choose(a.y, b.y), first.choose(a.z, b.z),
          first.choose(a.w, b.w)};
}

inline Lanes larger(const Lanes& a, const Lanes& b) { return (a < b).choose(b, a); }

/// Of a number that is not negative.
inline Lanes::Mask isNormal(const Lanes& size) {
  return (Lanes::all(std::numeric_limits<double>::min()) <= size) &
         (size <= Lanes::all(std::numeric_limits<double>::max()));
}

inline Turn normalized(const Turn& turn) {
  const Lanes zero = Lanes::all(0);
  const Lanes one = Lanes::all(1);
  const Lanes largest =
      larger(larger(larger(turn.x.abs(), turn.y.abs()), turn.z.abs()), turn.w.abs());
  const Turn small = turn / largest;
  const Lanes tolerance = Lanes::all(4 * std::numeric_limits<double>::epsilon());
  return choose((turn.length() - one).abs() <= tolerance, turn,
                choose(largest == zero, {zero, zero, zero, one}, small / small.length()));
}

inline Turn turnToAxes(const Vec& x, const Vec& y, const Vec& z) {
  const Lanes one = Lanes::all(1);
  const Turn byW{y.z - z.y, z.x - x.z, x.y - y.x, one + x.x + y.y + z.z};
  const Turn byX{one + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y};
  const Turn byY{x.y + y.x, one - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
  const Turn byZ{x.z + z.x, y.z + z.y, one - x.x - y.y + z.z, x.y - y.x};
  return normalized(choose(Lanes::all(0) < x.x + y.y + z.z, byW,
                           choose((y.y <= x.x) & (z.z <= x.x), byX, choose(z.z <= y.y, byY, byZ))));
}

/// The shortest turn from +Y to a direction of length 1.
inline Turn turnUpTo(const Vec& direction) {
  const auto& [x, y, z] = direction;
  const Lanes zero = Lanes::all(0);
  const Lanes one = Lanes::all(1);
  // `1 + y`, in a form whose terms do not cancel.
  const Lanes downwards = (x * x + z * z) / (one - y);
  const Lanes::Mask isUpwards = zero <= y;
  return choose(~isUpwards & (x == zero) & (z == zero), {one, zero, zero, zero},
                normalized({z, zero, -x, isUpwards.choose(one + y, downwards)}));
}

inline Lanes lengthBeyond(const Lanes& rounding, const Vec& edge) {
  const Lanes length = edge.length();
  return (length <= rounding).choose(Lanes::all(0), length);
}

/// A rod. Lengths up to `rounding` count as zero.
inline Fitted fit(const std::array<Vec, 2>& points, const Lanes& rounding) {
  const auto& [low, high] = points;
  const Lanes zero = Lanes::all(0);
  const Vec rod = high - low;
  const Lanes height = lengthBeyond(rounding, rod);
  const Lanes::Mask isUpright = lengthBeyond(rounding, {rod.x, zero, rod.z}) == zero;
  const Vec straight{isUpright.choose(zero, rod.x), rod.y, isUpright.choose(zero, rod.z)};
  return {low.midwayTo(high), turnUpTo(straight / height), isNormal(height), zero, height};
}

/// A panel.
inline Fitted fit(const std::array<Vec, 3>& points, const Lanes& rounding) {
  /// Below this sine, the angle between two edges is rounding and they lie in a line.
  constexpr double kLeastSine = 1e-9;
  const auto& [left, corner, low] = points;
  const Lanes width = lengthBeyond(rounding, corner - left);
  const Lanes height = lengthBeyond(rounding, corner - low);
  const Vec y = (corner - low) / height;
  const Vec normal = ((corner - left) / width).cross(y);
  const Lanes leastSine =
      larger(Lanes::all(kLeastSine), rounding / (height < width).choose(height, width));
  const Lanes sine = normal.length();
  const Vec z = normal / sine;
  return {left.midwayTo(low), turnToAxes(y.cross(z), y, z),
          isNormal(width) & isNormal(height) & (leastSine < sine), width, height};
}

}  // namespace worldc::sim::lanes
