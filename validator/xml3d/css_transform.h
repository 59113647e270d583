#pragma once

#include <cstdint>
#include <optional>

#include "worldc/format/model/geometry.h"
#include "worldc/validator/xml3d/token.h"

namespace worldc::xml3d {

/// A browser voids a length or an angle without a unit; xml3d.js's own parser, used for XML, does
/// not.
enum class CssReader : std::uint8_t { Browser, Lenient };

/// The product of a list of CSS transform functions, with 1px as one unit. Nothing, and a fault,
/// if the list is void.
std::optional<Matrix> parseCssTransform(const Token& text, CssReader reader, Faults& faults);

}  // namespace worldc::xml3d
