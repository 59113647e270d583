#include "worldc/validator/syntax/js/literals.h"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <string>

#include <utf8.h>

namespace worldc::js {
namespace {

struct Escape {
  std::optional<char32_t> character;  ///< None for an escaped line break.
  std::size_t length;
};

Escape readNumericEscape(std::string_view text, std::size_t start, std::size_t digits, int base) {
  const std::string_view number = text.substr(start, digits);
  std::uint32_t value = 0;
  const char* end = std::from_chars(number.data(), number.data() + number.size(), value, base).ptr;
  return {value, static_cast<std::size_t>(end - text.data())};
}

Escape readUnicodeEscape(std::string_view text) {
  if (text.starts_with("\\u{")) {
    const Escape escape = readNumericEscape(text, 3, text.size(), 16);
    return {escape.character, std::min(escape.length + 1, text.size())};
  }
  const Escape high = readNumericEscape(text, 2, 4, 16);
  if (const std::string_view rest = text.substr(high.length);
      *high.character >> 10 == 0x36 && rest.starts_with("\\u")) {
    if (const Escape low = readNumericEscape(rest, 2, 4, 16); *low.character >> 10 == 0x37) {
      return {0x10000 + ((*high.character & 0x3ff) << 10) + (*low.character & 0x3ff),
              high.length + low.length};
    }
  }
  return high;
}

/// `text` starts with the backslash, and goes on.
Escape readEscape(std::string_view text) {
  constexpr std::string_view kLetters = "bfnrtv";
  constexpr std::u32string_view kControls = U"\b\f\n\r\t\v";
  const char first = text[1];
  if (const std::size_t index = kLetters.find(first); index != std::string_view::npos) {
    return {kControls[index], 2};
  }
  if (first == 'x' || (first >= '0' && first <= '7')) {
    return first == 'x' ? readNumericEscape(text, 2, 2, 16) : readNumericEscape(text, 1, 3, 8);
  }
  if (first == '\n' || first == '\r') {
    return {std::nullopt, text.starts_with("\\\r\n") ? 3U : 2U};
  }
  if (static_cast<unsigned char>(first) >= 0x80) {
    return {std::nullopt, 1};
  }
  return first == 'u' ? readUnicodeEscape(text) : Escape{static_cast<char32_t>(first), 2};
}

}  // namespace

std::vector<Span> textSpansOf(const Node& literal) {
  std::vector<Span> spans;
  std::size_t start = literal.offset + 1;
  for (const Node& substitution : literal.children()) {
    spans.push_back({start, substitution.offset - start});
    start = substitution.end;
  }
  spans.push_back({start, literal.end - 1 - start});
  return spans;
}

void appendDecoded(std::string_view script, Span part, syntax::DecodedText& decoded) {
  for (std::size_t at = part.offset; at < part.end();) {
    const std::string_view rest = script.substr(at, part.end() - at);
    if (rest.front() != '\\' || rest.size() == 1) {
      const std::string_view plain = rest.substr(0, rest.find('\\', 1));
      decoded.append(plain, {at, plain.size()});
      at += plain.size();
      continue;
    }
    const auto [character, length] = readEscape(rest);
    if (character) {
      const bool isValid = *character <= 0x10ffff && *character >> 11 != 0x1b;
      std::string bytes;
      utf8::append(isValid ? *character : U'\ufffd', std::back_inserter(bytes));
      decoded.append(bytes, {at, length});
    }
    at += length;
  }
}

std::string_view propertyNameOf(const Tree& tree, const Node& node) {
  const Node* name = node.firstChild();
  if (node.is(Kind::Member, Kind::Subscript)) {
    name = name->nextSibling();
  }
  if (name->is(Kind::ComputedName)) {
    name = name->firstChild();
  }
  const std::string_view written = tree.textOf(*name);
  return name->is(Kind::PropertyName, Kind::PrivateName) ? written
         : name->is(Kind::String)                        ? written.substr(1, written.size() - 2)
                                                         : std::string_view();
}

}  // namespace worldc::js
