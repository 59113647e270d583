#pragma once

// Reads long lists of numbers with vector instructions, where the processor has them.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace worldc {

enum class Separators : std::uint8_t {
  OneComma,
  Any,  ///< Any run of white space, commas and semicolons.
};

/// Takes numbers, each with the separator after it, from the front of `text`, and returns how many.
/// They have the same bits as `parseNumber` gives. It stops at any word that is no number,
/// and short of the end of the text, leaving the rest to the caller; without AVX2 it reads none.
std::size_t readShortNumbers(std::string_view& text, Separators separators,
                             std::span<float> numbers);
std::size_t readShortNumbers(std::string_view& text, Separators separators,
                             std::span<std::int32_t> numbers);

}  // namespace worldc
