#pragma once

// Reads long lists of numbers with vector instructions, where the processor has them.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace worldc {

/// Whether it has only the characters of lists of numbers, to none of which XML gives a meaning.
bool holdsOnlyNumbers(std::string_view text);

enum class Separators : std::uint8_t {
  OneComma,
  Any,  ///< Any run of white space, commas and semicolons.
};

/// Takes numbers, each with the separator after it, from the front of `text`, and returns how many.
/// They have the same bits as `parseNumber` gives. It reads only digits with an optional minus and
/// point, and may stop at any number, leaving that to the caller; without AVX2 it reads none.
std::size_t readShortNumbers(std::string_view& text, Separators separators,
                             std::span<float> numbers);
std::size_t readShortNumbers(std::string_view& text, Separators separators,
                             std::span<std::int32_t> numbers);

}  // namespace worldc
