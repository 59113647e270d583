#include "worldc/format/model/values.h"

#include <fmt/ranges.h>

namespace worldc {
namespace {

/// -1 for a byte that is no hexadecimal digit. Random digits would defeat any branch.
constexpr auto kHexValues = [] {
  std::array<std::int8_t, 256> values{};
  values.fill(-1);
  for (std::int8_t value = 0; value < 16; ++value) {
    for (const char* digits : {"0123456789abcdef", "0123456789ABCDEF"}) {
      values[static_cast<unsigned char>(digits[value])] = value;
    }
  }
  return values;
}();

int hexValueOf(char digit) { return kHexValues[static_cast<unsigned char>(digit)]; }

}  // namespace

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
    const int high = hexValueOf(next[0]);
    const int low = hexValueOf(next[1]);
    if ((high | low) < 0) {
      return std::nullopt;
    }
    id.bytes[i] = static_cast<std::uint8_t>(high * 16 + low);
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
