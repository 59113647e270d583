#include "worldc/validator/css/declarations.h"

#include <array>
#include <utility>

namespace worldc::css {
namespace {

std::optional<Property> propertyNamed(std::string_view name) {
  constexpr auto kProperties = std::to_array<std::pair<std::string_view, Property>>({
      {"transform", Property::Transform},
      {"-webkit-transform", Property::Transform},
      {"all", Property::Transform},  // It takes only keywords such as `unset`.
      {"display", Property::Display},
      {"visibility", Property::Visibility},
      {"material", Property::Material},
      {"shader", Property::Shader},
      {"animation", Property::Animation},
      {"animation-name", Property::Animation},
      {"-webkit-animation", Property::Animation},
      {"font-size", Property::FontSize},
      {"font", Property::Font},
  });
  for (const auto& [known, property] : kProperties) {
    if (equalIgnoringCase(known, name)) {
      return property;
    }
  }
  return name.starts_with("--") ? std::optional(Property::Custom) : std::nullopt;
}

}  // namespace

std::optional<Declaration> parseDeclaration(Tokens tokens, const Source& source) {
  if (tokens.size() < 2 || tokens[0].kind != TokenKind::Name || !tokens[1].is(':')) {
    return std::nullopt;
  }
  const std::optional<Property> property = propertyNamed(tokens[0].text);
  Tokens value = tokens.subspan(2);
  const bool important =
      value.size() >= 2 && value.back().isName("important") && value[value.size() - 2].is('!');
  value = value.first(value.size() - (important ? 2 : 0));
  if (!property || (value.empty() && property != Property::Custom)) {
    return std::nullopt;
  }
  return Declaration{&source, *property, tokens[0].text, value, important};
}

InlineStyle::InlineStyle(std::string_view text, const Source& source) : tokens(tokenize(text)) {
  for (Tokens rest = tokens; !rest.empty(); take(rest, ';')) {
    const Tokens part = takeUntil(rest, ";");
    if (const std::optional<Declaration> declaration = parseDeclaration(part, source)) {
      declarations.push_back(*declaration);
      declarations.back().isInline = true;
    } else {
      hasOthers = hasOthers || !part.empty();
      if (part.size() > 1 && !part[1].is(':') && propertyNamed(part[0].text)) {
        withoutColon = part[0].text;
      }
    }
  }
}

}  // namespace worldc::css
