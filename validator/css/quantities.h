#pragma once

// Numbers, lengths and angles, and the arithmetic of `calc()`.

#include <cstdint>
#include <exception>
#include <functional>
#include <string>

#include "worldc/validator/css/tokens.h"

namespace worldc::css {

enum class Dimension : std::uint8_t { Number, Length, Angle, Percentage };

/// In pixels or radians. 100% is 1.
struct Quantity {
  double value = 0;
  Dimension dimension = Dimension::Number;
};

enum class Flaw : std::uint8_t {
  Invalid,     ///< A browser drops the declaration, so a weaker one applies.
  Unknowable,  ///< A browser accepts it, but its value cannot be had here.
};

/// Why a value cannot be used.
struct BadValue : std::exception {
  /// `why` follows the part in a sentence.
  BadValue(std::string_view faultyPart, std::string why, std::string advice = {},
           Flaw itsFlaw = Flaw::Invalid)
      : part(faultyPart), reason(std::move(why)), help(std::move(advice)), flaw(itsFlaw) {}

  std::string_view part;
  std::string reason;
  std::string help;
  Flaw flaw;
};

enum class FontUnit : std::uint8_t { Em, Rem };

/// In pixels. It may throw `BadValue`.
using FontSizes = std::function<double(FontUnit)>;

/// Removes the number or the `calc()`, `min()`, `max()` or `clamp()` that comes first.
/// Throws `BadValue`. There must be a token.
Quantity takeQuantity(Tokens& tokens, const FontSizes& fontSizes);

}  // namespace worldc::css
