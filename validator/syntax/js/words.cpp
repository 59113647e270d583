#include "worldc/validator/syntax/js/words.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>
#include <utf8.h>

#include "worldc/format/model/record.h"

namespace worldc::js {
namespace {

constexpr auto kReservedWords =
    words("break", "case", "catch", "class", "const", "continue", "debugger", "default", "delete",
          "do", "else", "enum", "export", "extends", "false", "finally", "for", "function", "if",
          "import", "in", "instanceof", "new", "null", "return", "super", "switch", "this", "throw",
          "true", "try", "typeof", "var", "void", "while", "with");
constexpr auto kStrictWords = words("implements", "interface", "let", "package", "private",
                                    "protected", "public", "static", "yield");

bool isAmong(std::span<const std::string_view> known, std::string_view name) {
  return std::ranges::any_of(known, [&](std::string_view word) { return equalNames(word, name); });
}

bool isNeverInName(char32_t c) {
  constexpr auto kRanges = std::to_array<std::pair<char32_t, char32_t>>(
      {{0x7f, 0xa9},     {0xab, 0xb4},      {0xb6, 0xb6},     {0xb8, 0xb9},     {0xbb, 0xbf},
       {0xd7, 0xd7},     {0xf7, 0xf7},      {0x37e, 0x37e},   {0x200b, 0x200b}, {0x200e, 0x203e},
       {0x2041, 0x2053}, {0x2055, 0x2070},  {0x20a0, 0x20cf}, {0x2190, 0x2bff}, {0x3001, 0x3004},
       {0x3008, 0x3020}, {0xff01, 0xff0f},  {0xff1a, 0xff20}, {0xff3b, 0xff3e}, {0xff5b, 0xff64},
       {0xfffd, 0xfffd}, {0x1f000, 0x1faff}});
  return std::ranges::any_of(
      kRanges, [&](const auto& range) { return c >= range.first && c <= range.second; });
}

}  // namespace

bool isName(std::string_view text) {
  return !text.empty() && !isDigit(text.front()) && std::ranges::all_of(text, isNameCharacter);
}

bool isReservedWord(std::string_view name) { return isAmong(kReservedWords, name); }
bool isReservedInStrictCode(std::string_view name) { return isAmong(kStrictWords, name); }

std::vector<std::string_view> wordsIn(std::string_view text) {
  std::vector<std::string_view> found;
  for (const auto* end = text.begin();;) {
    const auto* start = std::find_if(end, text.end(), isNameCharacter);
    if (start == text.end()) {
      return found;
    }
    end = std::find_if_not(start, text.end(), isNameCharacter);
    found.emplace_back(start, end);
  }
}

std::optional<SyntaxError> findStrayCharacter(std::string_view text, Span name) {
  const std::string_view written = text.substr(name.offset, name.length);
  if (isPlainAscii(written)) {
    return std::nullopt;
  }
  const auto* valid = utf8::find_invalid(written.begin(), written.end());
  for (const auto* at = written.begin(); at != valid;) {
    const auto* start = at;
    if (const char32_t c = utf8::unchecked::next(at); isNeverInName(c)) {
      const bool isQuote = c >= 0x2018 && c <= 0x201f;
      return SyntaxError{{name.offset + static_cast<std::size_t>(start - written.begin()),
                          static_cast<std::size_t>(at - start)},
                         fmt::format("the character U+{:04X} is not allowed outside a string",
                                     static_cast<std::uint32_t>(c)),
                         isQuote       ? "use straight quotes"
                         : c == 0xfffd ? "save the file as UTF-8"
                                       : "remove it, or type it again in ASCII"};
    }
  }
  return std::nullopt;
}

}  // namespace worldc::js
