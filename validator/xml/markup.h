#pragma once

// Finds where things lie in markup. It judges nothing, and copes with any text: Xerces decides
// what is well-formed.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace worldc::xml {

enum class MarkupKind : std::uint8_t { StartTag, EmptyTag, EndTag, Doctype, Other };

/// Everything from a `<` to its `>`, or to the end of the text.
struct Markup {
  MarkupKind kind;
  std::string_view text;

  bool opensElement() const { return kind == MarkupKind::StartTag || kind == MarkupKind::EmptyTag; }
};

/// The first markup in `text`.
std::optional<Markup> findMarkup(std::string_view text);

/// What follows `part`, which lies within `text`.
constexpr std::string_view after(std::string_view text, std::string_view part) {
  return {part.data() + part.size(), text.data() + text.size()};
}

/// Where `part` starts within `text`.
constexpr std::size_t offsetIn(std::string_view text, std::string_view part) {
  return static_cast<std::size_t>(part.data() - text.data());
}

std::optional<std::string_view> findRootTag(std::string_view text);

/// The element whose start tag opens `text`, through its end tag or to the end of the text.
std::string_view leadingElement(std::string_view text);

/// The name of a start or end tag, with its prefix.
std::string_view tagName(std::string_view tag);

constexpr std::string_view withoutPrefix(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

/// Both parts are as written, and lie within the tag.
struct RawAttribute {
  std::string_view name;
  std::string_view value;
};

std::vector<RawAttribute> rawAttributes(std::string_view tag);
std::optional<RawAttribute> findRawAttribute(std::string_view tag, std::string_view name);

}  // namespace worldc::xml
