#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace worldc {

/// XML's white space. Nothing in this header depends on the locale.
constexpr bool isSpace(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }
constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr char lowerLetter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && isSpace(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && isSpace(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

/// `==` for short texts, which are compared sooner than `memcmp` is called.
constexpr bool equalNames(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) {
    return false;
  }
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i] != b[i]) {
      return false;
    }
  }
  return true;
}

/// Whether all of it is ASCII that prints as it is.
bool isPlainAscii(std::string_view text);

/// Lowers ASCII letters only.
std::string lowerCase(std::string_view text);
constexpr bool equalIgnoringCase(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lowerLetter, lowerLetter);
}

/// `minDistance` becomes `min-distance`.
std::string kebabCase(std::string_view camelCase);

/// The parts between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);
/// The parts between runs of white space.
std::vector<std::string_view> splitWords(std::string_view text);

/// The candidate that `word` is most likely a slip for, if any is close.
std::optional<std::string_view> nearestWord(std::string_view word,
                                            std::span<const std::string_view> candidates);

/// A user's text for a message: in quotes, and cut short if long.
std::string quote(std::string_view text);
/// `a, b or c`.
std::string listWords(std::span<const std::string_view> words);
/// `1 row`, `2 rows`, `3 entities`.
std::string countOf(std::uint64_t count, std::string_view noun);
/// `512 B`, `1.5 KiB`, `2 GiB`.
std::string byteSize(std::uint64_t bytes);

/// Writes each of the `special` characters as a character reference.
std::string escapeXml(std::string_view text, std::string_view special = "&<>");

/// Text that a terminal shows rather than obeys: control characters, direction overrides and
/// bytes that are not UTF-8 are each replaced by one visible character.
std::string printable(std::string_view text);

/// A line that no CI service takes for a command. The `[` of `##[` or `##vso[`, and the first colon
/// of a leading `::`, are replaced by characters that look like them.
std::string defuseLogCommands(std::string line);

/// Both of the above, for any authored text that is printed.
std::string inert(std::string_view text);

}  // namespace worldc
