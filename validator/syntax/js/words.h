#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "worldc/validator/syntax/js/tree.h"

namespace worldc::js {

/// Any byte past ASCII counts.
constexpr bool isNameCharacter(char c) {
  return isLetter(c) || isDigit(c) || c == '_' || c == '$' || static_cast<unsigned char>(c) >= 0x80;
}

bool isName(std::string_view text);
bool isReservedWord(std::string_view name);
bool isReservedInStrictCode(std::string_view name);

/// Each run of name characters, for a text that cannot be parsed.
std::vector<std::string_view> wordsIn(std::string_view text);

/// The grammar takes any character past ASCII for a letter. This finds punctuation, a symbol or an
/// invisible space in `name`, as comes from a word processor or a web page.
std::optional<SyntaxError> findStrayCharacter(std::string_view text, Span name);

}  // namespace worldc::js
