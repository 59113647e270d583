#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "worldc/validator/css/tokens.h"
#include "worldc/validator/source.h"

namespace worldc::css {

/// The properties that bear on a scene.
enum class Property : std::uint8_t {
  Transform,
  Display,
  Visibility,
  Material,
  Shader,
  Animation,
  FontSize,
  Font,
  Custom,
};

struct Declaration {
  const Source* source = nullptr;
  Property property = Property::Custom;
  std::string_view name;
  Tokens value;
  bool important = false;
  bool isInline = false;
};

/// Nothing if the tokens are no declaration, or declare a property of no interest.
std::optional<Declaration> parseDeclaration(Tokens tokens, const Source& source);

/// A `style` attribute. Its declarations point into its tokens, so it cannot be copied.
struct InlineStyle {
  InlineStyle(std::string_view text, const Source& source);
  InlineStyle(InlineStyle&&) = default;

  std::vector<Token> tokens;
  std::vector<Declaration> declarations;
  bool hasOthers = false;         ///< It also holds something that is not among the declarations.
  std::string_view withoutColon;  ///< The name of a `Property` that no `:` follows, if any.
};

}  // namespace worldc::css
