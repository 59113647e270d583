#include "worldc/compiler/report/text_style.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/model/record.h"
#include "worldc/format/support/text.h"

namespace worldc {

std::string Palette::paint(TextStyle style, std::string_view text) const {
  constexpr auto kCodes = words("1", "1;31", "1;33", "1;32", "1;34", "1;36");
  return colored_ ? fmt::format("\x1b[{}m{}\x1b[0m", kCodes[static_cast<std::size_t>(style)], text)
                  : std::string(text);
}

std::string sanitizeLine(std::string_view text) {
  std::string spaced(text);
  if (isPlainAscii(text)) {
    return defuseLogCommands(std::move(spaced));
  }
  std::ranges::replace_if(spaced, isSpace, ' ');
  return inert(spaced);
}

}  // namespace worldc
