#pragma once

#include <optional>
#include <string_view>

#include "worldc/format/model/values.h"

namespace worldc::veml {

inline constexpr auto kColorNames =
    words("white", "black", "gray", "grey", "red", "yellow", "blue", "cyan", "magenta", "green");

/// One of the names in any case, 6 or 8 hex digits with an optional `#`, or `color(r g b [a])`
/// with integers from 0 to 255.
std::optional<Color> parseColor(std::string_view text);

}  // namespace worldc::veml
