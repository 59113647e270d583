#include "worldc/format/model/values.h"

#include <charconv>

#include <fmt/ranges.h>

namespace worldc {

std::string toString(Color color) {
  return fmt::format("#{:08x}", static_cast<std::uint32_t>(color));
}

std::optional<Uuid> parseUuid(std::string_view text) {
  constexpr std::size_t kPlain = 32;
  constexpr std::size_t kHyphenated = 36;
  const bool wrapped = (text.starts_with('{') && text.ends_with('}')) ||
                       (text.starts_with('(') && text.ends_with(')'));
  if (wrapped && text.size() == kHyphenated + 2) {
    text = text.substr(1, kHyphenated);
  }
  if (text.size() != kPlain && text.size() != kHyphenated) {
    return std::nullopt;
  }
  Uuid id;
  const char* next = text.data();
  for (std::size_t i = 0; i < id.bytes.size(); ++i, next += 2) {
    const bool startsGroup = i == 4 || i == 6 || i == 8 || i == 10;
    if (startsGroup && text.size() == kHyphenated && *next++ != '-') {
      return std::nullopt;
    }
    if (std::from_chars(next, next + 2, id.bytes[i], 16).ptr != next + 2) {
      return std::nullopt;
    }
  }
  return id;
}

std::string toString(const Uuid& id) {
  const auto group = [&](std::size_t start, std::size_t count) {
    return fmt::join(id.bytes.data() + start, id.bytes.data() + start + count, "");
  };
  return fmt::format("{:02x}-{:02x}-{:02x}-{:02x}-{:02x}", group(0, 4), group(4, 2), group(6, 2),
                     group(8, 2), group(10, 6));
}

}  // namespace worldc
