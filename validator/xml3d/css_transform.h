#pragma once

#include <cstdint>

#include "worldc/format/model/geometry.h"
#include "worldc/validator/css/quantities.h"

namespace worldc::xml3d {

/// xml3d.js has a parser of its own, which needs no units, takes up to three arguments for any
/// translation or scale, and passes over commas between functions.
enum class CssReader : std::uint8_t { Browser, Lenient };

/// The product of a list of CSS transform functions, with 1px as one unit. Throws `css::BadValue`.
Matrix parseCssTransform(css::Tokens tokens, CssReader reader, const css::FontSizes& fontSizes);

}  // namespace worldc::xml3d
