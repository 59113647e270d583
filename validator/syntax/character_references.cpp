#include "worldc/validator/syntax/character_references.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <iterator>

#include <utf8.h>

#include "worldc/format/model/record.h"
#include "worldc/format/support/text.h"

namespace worldc::syntax {
namespace {

struct NamedCharacters {
  std::string_view name;  ///< HTML lets a few go without their `;`.
  std::string_view characters;
};

// Defines kNamedCharacters, in order of name, and kWindows1252.
#include "html_characters.inc"

constexpr char32_t kLastCharacter = 0x10ffff;

constexpr bool isSurrogate(char32_t c) { return c >= 0xd800 && c <= 0xdfff; }

constexpr bool isXmlCharacter(char32_t c) {
  return (c >= ' ' || c == '\t' || c == '\n' || c == '\r') && !isSurrogate(c) && c != 0xfffe &&
         c != 0xffff && c <= kLastCharacter;
}

char32_t asHtmlReadsIt(char32_t c) {
  if (c == 0 || c > kLastCharacter || isSurrogate(c)) {
    return U'\ufffd';
  }
  return c >= 0x80 && c - 0x80 < kWindows1252.size() ? kWindows1252[c - 0x80] : c;
}

std::optional<CharacterReference> readNumeric(std::string_view text, Markup markup) {
  const bool html = markup == Markup::Html;
  const bool hexadecimal = text.starts_with("&#x") || (html && text.starts_with("&#X"));
  const std::string_view digits = text.substr(hexadecimal ? 3 : 2);
  std::uint32_t code = kLastCharacter + 1;  // It stays if the number overflows.
  const char* const end =
      std::from_chars(digits.begin(), digits.end(), code, hexadecimal ? 16 : 10).ptr;
  const bool terminated = end != digits.end() && *end == ';';
  if (end == digits.begin() || (!html && (!terminated || !isXmlCharacter(code)))) {
    return std::nullopt;
  }
  CharacterReference reference{static_cast<std::size_t>(end - text.begin()) + (terminated ? 1 : 0)};
  utf8::unchecked::append(html ? asHtmlReadsIt(code) : code,
                          std::back_inserter(reference.characters));
  return reference;
}

std::optional<CharacterReference> lookUpName(std::string_view name) {
  const auto* found = std::ranges::lower_bound(kNamedCharacters, name, {}, &NamedCharacters::name);
  if (found == kNamedCharacters.end() || found->name != name) {
    return std::nullopt;
  }
  return CharacterReference{name.size() + 1, std::string(found->characters)};
}

/// The longest name that HTML knows without a `;`. In an attribute, `?a=1&copy=2` stays a query.
std::optional<CharacterReference> readUnterminated(std::string_view rest, TextContext context) {
  constexpr std::size_t kLongest = 6;
  for (std::size_t size = std::min(rest.size(), kLongest); size > 0; --size) {
    if (auto reference = lookUpName(rest.substr(0, size))) {
      const char next = size < rest.size() ? rest[size] : ' ';
      const bool goesOn = next == '=' || isLetter(next) || isDigit(next);
      return goesOn && context == TextContext::Attribute ? std::nullopt : reference;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<CharacterReference> readReference(std::string_view text, Markup markup,
                                                TextContext context) {
  constexpr auto kXmlNames = words("amp;", "apos;", "gt;", "lt;", "quot;");
  constexpr std::size_t kLongestName = 32;
  if (text.starts_with("&#")) {
    return readNumeric(text, markup);
  }
  const std::string_view rest = text.substr(1, kLongestName);
  const std::string_view name = rest.substr(0, rest.find(';') + 1);
  if (markup == Markup::Xml && std::ranges::count(kXmlNames, name) == 0) {
    return std::nullopt;
  }
  std::optional<CharacterReference> reference = lookUpName(name);
  return reference || markup != Markup::Html ? reference : readUnterminated(rest, context);
}

}  // namespace worldc::syntax
