#pragma once

// Most numbers in a world were typed with a few decimal places, and take far less room as those
// digits than as bits. Only what comes back exactly is stored that way.

#include <array>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>

#include "worldc/format/model/geometry.h"

namespace worldc {

inline constexpr std::array<double, 16> kDecimalScales{
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

template <std::floating_point Real>
using BitsOf = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;

/// The nearest whole number, for a magnitude below 2^51, without a call to the maths library.
inline double nearestWhole(double value) {
  constexpr double kRounder = 0x1.8p52;
  return (value + kRounder) - kRounder;
}

template <std::floating_point Real>
Real fromDigits(std::int64_t digits, std::uint8_t places) {
  return static_cast<Real>(static_cast<double>(digits) / kDecimalScales[places]);
}

/// Nothing unless `fromDigits` gives the same bits back.
template <std::floating_point Real>
std::optional<std::int64_t> digitsOf(Real value, std::uint8_t places) {
  const double scaled = static_cast<double>(value) * kDecimalScales[places];
  if (!(std::abs(scaled) < 0x1p51)) {
    return std::nullopt;
  }
  const auto digits = static_cast<std::int64_t>(nearestWhole(scaled));
  const Real back = fromDigits<Real>(digits, places);
  return std::bit_cast<BitsOf<Real>>(back) == std::bit_cast<BitsOf<Real>>(value)
             ? std::optional(digits)
             : std::nullopt;
}

/// The number of places that takes the least room for a sample of the values, given as their bits.
template <std::floating_point Real>
std::uint8_t bestPlaces(std::span<const std::uint64_t> values);

/// A rotation is stored with length 1, which hides the few digits that it was typed with. This
/// finds such digits again: `normalized` turns the result into exactly `unit`.
std::optional<Quat> decimalRotation(const Quat& unit);

}  // namespace worldc
