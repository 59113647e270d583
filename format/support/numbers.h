#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace worldc {

/// Reads a decimal number that fills `text` but for white space around it, with an optional sign
/// and, for `float` and `double`, an exponent. Gives nothing for NaN, the infinities and whatever
/// overflows `Number`. Minus zero becomes zero. The locale plays no part.
///
/// `Number` is `float`, `double`, or a fixed-width integer of 32 or 64 bits.
template <class Number>
std::optional<Number> parseNumber(std::string_view text);

}  // namespace worldc
