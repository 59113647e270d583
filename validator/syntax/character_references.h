#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "worldc/validator/syntax/parse_options.h"

namespace worldc::syntax {

enum class TextContext : std::uint8_t {
  Content,
  Attribute,
  Raw,  ///< CDATA, or a script or style of HTML, where `&` means itself.
};

struct CharacterReference {
  std::size_t length;  ///< As written.
  std::string characters;
};

/// The reference, such as `&amp;` or `&#233;`, at the `&` that starts `text`. Nothing if there is
/// none, which XML refuses and HTML reads as a plain `&`.
std::optional<CharacterReference> readReference(std::string_view text, Markup markup,
                                                TextContext context);

}  // namespace worldc::syntax
