#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"

namespace worldc {

/// Reads the commonest form of number, unsigned digits with an optional point, and returns its end.
/// Returns null for any other form, which is then left to `parseNumber`.
///
/// The result has the same bits as `parseNumber` gives: the digits and the power of ten are both
/// exact, and one division rounds correctly.
template <class Number>
inline const char* readShortDecimal(const char* next, const char* end, Number& number) {
  static constexpr std::array<Number, 11> kPowersOfTen{1e0F, 1e1F, 1e2F, 1e3F, 1e4F, 1e5F,
                                                       1e6F, 1e7F, 1e8F, 1e9F, 1e10F};
  constexpr std::uint64_t kLargestExact = std::uint64_t{1} << std::numeric_limits<Number>::digits;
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
  number = static_cast<Number>(static_cast<std::int64_t>(digits)) /
           kPowersOfTen[static_cast<std::size_t>(decimals)];
  return next;
}

/// `parseNumber`, by the short way where the text allows.
template <class Number>
std::optional<Number> parseDecimal(std::string_view text) {
  const bool negative = text.starts_with('-');
  Number number = 0;
  if (text.empty() ||
      readShortDecimal(text.begin() + (negative ? 1 : 0), text.end(), number) != text.end()) {
    return parseNumber<Number>(text);
  }
  return negative ? 0 - number : number;
}

}  // namespace worldc
