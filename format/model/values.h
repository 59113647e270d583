#pragma once

// Small values that appear throughout the model.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "worldc/format/model/record.h"

namespace worldc {

/// A place in `World::entities`.
enum class EntityIndex : std::uint32_t { None = 0xffff'ffff };

constexpr std::size_t offsetOf(EntityIndex index) { return static_cast<std::size_t>(index); }
constexpr EntityIndex entityAt(std::size_t offset) { return static_cast<EntityIndex>(offset); }

/// Eight bits each of red, green, blue and opacity: 0xRRGGBBAA.
enum class Color : std::uint32_t { Black = 0x000000ff, Gray = 0x808080ff, White = 0xffffffff };

/// `#rrggbbaa`.
std::string toString(Color color);

struct Uuid {
  std::array<std::uint8_t, 16> bytes{};
  auto operator<=>(const Uuid&) const = default;
};

/// Reads 32 hex digits, plain or hyphenated; the hyphenated form may be in braces or parentheses.
std::optional<Uuid> parseUuid(std::string_view text);
/// Hyphenated, in lower case.
std::string toString(const Uuid& id);

/// A file that the world refers to: an absolute URL as authored, or a normalised URL relative to
/// the folder of the world's source. Empty where there is no file.
struct Url {
  std::string text;
  bool operator==(const Url&) const = default;
};

/// Authored text that no typed field can hold, such as a custom attribute or an unknown word.
struct Extra {
  /// Where it stood, from its owner's element: `@team`, `transform/position/@unit`, `note[2]`.
  std::string path;
  std::string value;
  WORLDC_RECORD(Extra, path, value)
};

}  // namespace worldc
