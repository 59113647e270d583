#include "worldc/format/file/decimals.h"

#include <algorithm>
#include <limits>

namespace worldc {
namespace {

/// Nothing unless the product is a decimal of at most 12 places, but for rounding errors.
std::optional<double> decimalNear(double component, double factor) {
  constexpr double kScale = 1e12;
  const double scaled = component * factor * kScale;
  const double whole = nearestWhole(scaled);
  return std::abs(scaled - whole) < 0.01 ? std::optional(whole / kScale) : std::nullopt;
}

std::optional<Quat> decimalMultiple(const Quat& unit, double factor) {
  std::array components{unit.x, unit.y, unit.z, unit.w};
  for (double& component : components) {
    const std::optional<double> decimal = decimalNear(component, factor);
    if (!decimal) {
      return std::nullopt;
    }
    component = *decimal;
  }
  const Quat multiple{components[0], components[1], components[2], components[3]};
  return normalized(multiple) == unit ? std::optional(multiple) : std::nullopt;
}

}  // namespace

template <std::floating_point Real>
std::uint8_t bestPlaces(std::span<const std::uint64_t> values) {
  constexpr std::size_t kMostSamples = 251;  // A prime, so as not to fall in step with tuples.
  const std::size_t samples = std::min(values.size(), kMostSamples);
  std::uint8_t best = 0;
  std::size_t leastBits = std::numeric_limits<std::size_t>::max();
  constexpr auto kMostPlaces = static_cast<std::uint8_t>(kDecimalScales.size() - 1);
  for (std::uint8_t places = 0; places <= kMostPlaces; ++places) {
    std::size_t bits = 0;
    bool allFit = true;
    for (std::size_t sample = 0; sample < samples; ++sample) {
      const auto stored = static_cast<BitsOf<Real>>(values[sample * values.size() / samples]);
      const std::optional<std::int64_t> digits = digitsOf(std::bit_cast<Real>(stored), places);
      bits += digits ? static_cast<std::size_t>(
                           std::bit_width(static_cast<std::uint64_t>(std::abs(*digits))))
                     : 8 * sizeof(Real);
      allFit = allFit && digits;
    }
    if (bits < leastBits) {
      leastBits = bits;
      best = places;
    }
    if (allFit) {
      break;
    }
  }
  return best;
}

template std::uint8_t bestPlaces<float>(std::span<const std::uint64_t> values);
template std::uint8_t bestPlaces<double>(std::span<const std::uint64_t> values);

std::optional<Quat> decimalRotation(const Quat& unit) {
  constexpr std::size_t kMostPlaces = 9;
  const double largest =
      std::max({std::abs(unit.x), std::abs(unit.y), std::abs(unit.z), std::abs(unit.w)});
  if (!std::isnormal(largest) || largest > 1) {
    return std::nullopt;
  }
  // Normalising moves the largest component by about one in its last place. Once that component is
  // guessed, it gives the factor for the others.
  for (const double scale : std::span(kDecimalScales).first(kMostPlaces + 1)) {
    const double nearest = nearestWhole(largest * scale);
    const double factorPerDigit = 1 / (largest * scale);
    for (const double digits : {nearest, nearest - 1, nearest + 1}) {
      if (const auto multiple = decimalMultiple(unit, digits * factorPerDigit)) {
        return multiple;
      }
    }
  }
  return std::nullopt;
}

}  // namespace worldc
