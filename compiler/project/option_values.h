#pragma once

// Parses the values that flags and `worldc.toml` share.
// Each throws `Failure`, saying what was expected, if the text is anything else.

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string_view>

#include "worldc/format/limits.h"

namespace worldc {

std::uint64_t parseCount(std::string_view text, std::uint64_t least = 0,
                         std::uint64_t most = std::numeric_limits<std::uint64_t>::max());

double parseAmount(std::string_view text, double least,
                   double most = std::numeric_limits<double>::max());

/// Bytes, with an optional unit: `K`, `M`, `G`, `T` and `KiB`... count by 1024, `kB`... by 1000.
std::uint64_t parseByteSize(std::string_view text);

struct LimitSetting {
  std::string_view name;  ///< Of both the flag and the key.
  std::string_view meaning;
  std::uint64_t Limits::*member;
  std::optional<std::uint64_t> mostCounted;  ///< Absent for a size in bytes.

  bool isSize() const { return !mostCounted; }
  std::uint64_t parse(std::string_view text) const {
    return mostCounted ? parseCount(text, 1, *mostCounted) : parseByteSize(text);
  }
};

std::span<const LimitSetting> limitSettings();

}  // namespace worldc
