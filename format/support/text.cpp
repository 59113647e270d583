#include "worldc/format/support/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <iterator>
#include <numeric>
#include <utility>

#include <fmt/core.h>
#include <utf8.h>

namespace worldc {
namespace {

/// Insertions, deletions, substitutions and swaps of neighbours that turn `a` into `b`.
std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> current(b.size() + 1);
  std::iota(previous.begin(), previous.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    current[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t substitution = previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      current[j] = std::min({previous[j] + 1, current[j - 1] + 1, substitution});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        current[j] = std::min(current[j], older[j - 2] + 1);
      }
    }
    older.swap(previous);
    previous.swap(current);
  }
  return previous.back();
}

/// A bit for each character that the word has, whatever its case. Some characters share one.
std::uint64_t charactersOf(std::string_view word) {
  std::uint64_t bits = 0;
  for (const char c : word) {
    bits |= std::uint64_t{1} << (static_cast<unsigned char>(lowerLetter(c)) % 61);
  }
  return bits;
}

char32_t visibleForm(char32_t c) {
  constexpr char32_t kControlPictures = U'\u2400';
  if (c < 0x20) {
    return kControlPictures + c;
  }
  const bool control = c >= 0x7f && c < 0xa0;
  const bool breaksOrTurnsLine = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
  return control || breaksOrTurnsLine ? U'\ufffd' : c;
}

}  // namespace

bool isPlainAscii(std::string_view text) {
  std::uint8_t others = 0;  // No early exit, so that the loop vectorises.
  for (const char c : text) {
    others |= static_cast<std::uint8_t>(static_cast<std::uint8_t>(c - ' ') > '~' - ' ');
  }
  return others == 0;
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), lowerLetter);
  return lower;
}

std::string escapeXml(std::string_view text, std::string_view special) {
  std::string escaped;
  for (std::size_t at = 0; (at = text.find_first_of(special)) != std::string_view::npos;
       text.remove_prefix(at + 1)) {
    escaped.append(text.substr(0, at)).append(fmt::format("&#{};", int{text[at]}));
  }
  return escaped.append(text);
}

std::string kebabCase(std::string_view camelCase) {
  std::string kebab;
  for (const char c : camelCase) {
    if (c != lowerLetter(c)) {
      kebab += '-';
    }
    kebab += lowerLetter(c);
  }
  return kebab;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> splitWords(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
    words.emplace_back(text.begin(), std::ranges::find_if(text, isSpace));
  }
  return words;
}

std::optional<std::string_view> nearestWord(std::string_view word,
                                            std::span<const std::string_view> candidates) {
  constexpr std::size_t kLongestSlip = 256;  // Distances are quadratic.
  if (word.size() > kLongestSlip) {
    return std::nullopt;
  }
  const std::string lower = lowerCase(word);
  const std::uint64_t own = charactersOf(word);
  std::optional<std::string_view> nearest;
  std::size_t toBeat = std::min<std::size_t>((word.size() + 1) / 3, 4) + 1;
  for (const std::string_view candidate : candidates) {
    const auto [shorter, longer] = std::minmax({word.size(), candidate.size()});
    if (longer - shorter >= toBeat) {
      continue;
    }
    // Each character that only one of them has takes an edit.
    const std::uint64_t theirs = charactersOf(candidate);
    if (std::cmp_greater_equal(std::max(std::popcount(own & ~theirs), std::popcount(theirs & ~own)),
                               toBeat)) {
      continue;
    }
    if (const std::size_t distance = editDistance(lower, lowerCase(candidate)); distance < toBeat) {
      toBeat = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 120;
  if (text.size() <= kLongest) {
    return fmt::format("'{}'", text);
  }
  const std::string_view start = text.substr(0, kLongest);
  const std::string_view whole(start.begin(), utf8::find_invalid(start.begin(), start.end()));
  return fmt::format("'{}...'", whole);
}

std::string listWords(std::span<const std::string_view> words) {
  std::string list;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) {
      list += i + 1 == words.size() ? " or " : ", ";
    }
    list += words[i];
  }
  return list;
}

std::string countOf(std::uint64_t count, std::string_view noun) {
  if (count == 1) {
    return fmt::format("1 {}", noun);
  }
  if (noun.ends_with("ty") || noun.ends_with("ry") || noun.ends_with("py")) {
    return fmt::format("{} {}ies", count, noun.substr(0, noun.size() - 1));
  }
  return fmt::format("{} {}{}", count, noun, noun.ends_with("sh") ? "es" : "s");
}

std::string byteSize(std::uint64_t bytes) {
  constexpr std::array kUnits{"B", "KiB", "MiB", "GiB", "TiB"};
  auto amount = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; amount >= 1024 && unit + 1 < kUnits.size(); ++unit) {
    amount /= 1024;
  }
  const bool whole = bytes % (std::uint64_t{1} << (10 * unit)) == 0;
  return fmt::format("{:.{}f} {}", amount, whole ? 0 : 1, kUnits[unit]);
}

std::string printable(std::string_view text) {
  if (isPlainAscii(text)) {
    return std::string(text);
  }
  std::string valid;
  for (auto rest = text.begin(); rest != text.end();) {
    const auto invalid = utf8::find_invalid(rest, text.end());
    valid.append(rest, invalid).append(invalid == text.end() ? "" : "\ufffd");
    rest = invalid == text.end() ? invalid : invalid + 1;
  }
  std::string shown;
  shown.reserve(valid.size());
  for (auto next = valid.begin(); next != valid.end();) {
    utf8::unchecked::append(visibleForm(utf8::unchecked::next(next)), std::back_inserter(shown));
  }
  return shown;
}

std::string defuseLogCommands(std::string line) {
  for (auto at = line.find("##"); at != std::string::npos; at = line.find("##", at + 1)) {
    const auto name = line.begin() + static_cast<std::ptrdiff_t>(at) + 2;
    if (const auto end = std::find_if_not(name, line.end(), isLetter);
        end != line.end() && *end == '[') {
      line.replace(end, end + 1, "\u2045");
    }
  }
  if (trim(line).starts_with("::")) {
    line.replace(line.find(':'), 1, "\u2236");
  }
  return line;
}

std::string inert(std::string_view text) { return defuseLogCommands(printable(text)); }

}  // namespace worldc
