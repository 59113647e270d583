#pragma once

#include <array>
#include <cstdint>

#include "worldc/format/support/text.h"

namespace worldc {

/// Reads the commonest form of number in a long list, unsigned digits with an optional point, and
/// returns its end. Returns null for any other form, which is then left to `parseNumber`.
///
/// The result has the same bits as `parseNumber<float>` gives: the digits and the power of ten are
/// both exact as floats, and one division rounds correctly.
inline const char* readShortDecimal(const char* next, const char* end, float& number) {
  constexpr std::array<float, 10> kPowersOfTen{1e0F, 1e1F, 1e2F, 1e3F, 1e4F,
                                               1e5F, 1e6F, 1e7F, 1e8F, 1e9F};
  constexpr std::uint64_t kLargestExact = 1 << 24;
  constexpr std::ptrdiff_t kMostDigits = 18;

  std::uint64_t digits = 0;
  const auto readDigits = [&] {
    const char* const start = next;
    for (; next != end && isDigit(*next); ++next) {
      digits = digits * 10 + static_cast<unsigned>(*next - '0');
    }
    return next - start;
  };
  const std::ptrdiff_t whole = readDigits();
  std::ptrdiff_t decimals = 0;
  if (next != end && *next == '.') {
    ++next;
    decimals = readDigits();
  }
  if (whole + decimals == 0 || whole + decimals > kMostDigits || digits > kLargestExact ||
      decimals >= std::ssize(kPowersOfTen)) {
    return nullptr;
  }
  number = static_cast<float>(static_cast<std::int32_t>(digits)) /
           kPowersOfTen[static_cast<std::size_t>(decimals)];
  return next;
}

}  // namespace worldc
