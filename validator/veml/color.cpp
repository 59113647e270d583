#include "worldc/validator/veml/color.h"

#include <charconv>

#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"

namespace worldc::veml {
namespace {

/// Unity's values, which WebVerse shows: its yellow and green are not those of CSS.
constexpr std::array<std::uint32_t, kColorNames.size()> kNamedColors{
    0xffffffff, 0x000000ff, 0x808080ff, 0x808080ff, 0xff0000ff,
    0xffeb04ff, 0x0000ffff, 0x00ffffff, 0xff00ffff, 0x00ff00ff};

constexpr std::uint32_t kOpaque = 0xff;

std::optional<Color> parseHexColor(std::string_view digits) {
  std::uint32_t bits = 0;
  const char* const end = digits.data() + digits.size();
  if ((digits.size() != 6 && digits.size() != 8) ||
      std::from_chars(digits.data(), end, bits, 16).ptr != end) {
    return std::nullopt;
  }
  return Color{digits.size() == 6 ? bits << 8 | kOpaque : bits};
}

std::optional<Color> parseChannels(std::string_view list) {
  const std::vector<std::string_view> channels = split(list, ' ');
  if (channels.size() != 3 && channels.size() != 4) {
    return std::nullopt;
  }
  std::uint32_t bits = 0;
  for (const std::string_view channel : channels) {
    const auto level = parseNumber<std::uint32_t>(channel);
    if (!level || *level > 0xff) {
      return std::nullopt;
    }
    bits = bits << 8 | *level;
  }
  return Color{channels.size() == 3 ? bits << 8 | kOpaque : bits};
}

}  // namespace

std::optional<Color> parseColor(std::string_view text) {
  if (text.starts_with('#')) {
    return parseHexColor(text.substr(1));
  }
  constexpr std::string_view kFunction = "color(";
  if (text.starts_with(kFunction) && text.ends_with(')')) {
    return parseChannels(text.substr(kFunction.size(), text.size() - kFunction.size() - 1));
  }
  for (std::size_t i = 0; i < kColorNames.size(); ++i) {
    if (equalIgnoringCase(text, kColorNames[i])) {
      return Color{kNamedColors[i]};
    }
  }
  return parseHexColor(text);
}

}  // namespace worldc::veml
