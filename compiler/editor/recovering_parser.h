#pragma once

#include <string_view>

#include "worldc/validator/syntax/tree.h"

namespace worldc::editor {

/// Reads markup that is being typed, where the strict parser would stop at the first fault.
///
/// The root has no tags. A start tag without its `>` is an empty element that reaches to the next
/// `<`, an end tag closes all that is open within its element, and a value without its closing
/// quote ends with its line. Names are resolved, and `xmlns` is an ordinary attribute.
syntax::Tree parseRecovering(std::string_view text, const syntax::ParseOptions& options);

constexpr bool isMarkupNameCharacter(char c) {
  return isLetter(c) || isDigit(c) || c == '-' || c == '.' || c == '_' || c == ':' ||
         static_cast<unsigned char>(c) >= 0x80;
}

}  // namespace worldc::editor
