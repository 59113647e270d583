#include "worldc/compiler/project/option_values.h"

#include <fmt/core.h>

#include "worldc/format/model/values.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

std::optional<double> bytesInUnit(const std::string& unit) {
  if (unit.empty() || unit == "b") {
    return 1;
  }
  const std::size_t power = std::string_view("kmgt").find(unit.front());
  const std::string rest = unit.substr(1);
  if (power == std::string_view::npos || !(rest.empty() || rest == "ib" || rest == "b")) {
    return std::nullopt;
  }
  double bytes = 1;
  for (std::size_t i = 0; i <= power; ++i) {
    bytes *= rest == "b" ? 1000 : 1024;
  }
  return bytes;
}

}  // namespace

std::uint64_t parseCount(std::string_view text, std::uint64_t least, std::uint64_t most) {
  const auto count = parseNumber<std::uint64_t>(text);
  if (!count || *count < least || *count > most) {
    const bool bounded = most != std::numeric_limits<std::uint64_t>::max();
    throw Failure(fmt::format("{} is not a whole number from {} {}", quote(text), least,
                              bounded ? fmt::format("to {}", most) : "up"));
  }
  return *count;
}

double parseAmount(std::string_view text, double least, double most) {
  const auto amount = parseNumber<double>(text);
  if (!amount || *amount < least || *amount > most) {
    const bool bounded = most != std::numeric_limits<double>::max();
    throw Failure(fmt::format("{} is not a number from {} {}", quote(text), least,
                              bounded ? fmt::format("to {}", most) : "up"));
  }
  return *amount;
}

std::uint64_t parseByteSize(std::string_view text) {
  constexpr double kMostBytes = 0x1p62;
  const std::size_t unitStart = text.find_last_of("0123456789") + 1;
  const auto amount = parseNumber<double>(text.substr(0, unitStart));
  const auto unit = bytesInUnit(lowerCase(trim(text.substr(unitStart))));
  if (!amount || !unit || *amount < 0 || *amount * *unit > kMostBytes) {
    throw Failure(fmt::format("{} is not a size such as 500000, 64MiB or 4G", quote(text)));
  }
  return static_cast<std::uint64_t>(*amount * *unit);
}

std::span<const LimitSetting> limitSettings() {
  constexpr std::uint64_t kMostLevels = 100'000;
  constexpr std::uint64_t kMostIndexable = offsetOf(EntityIndex::None) - 1;
  static constexpr auto kSettings = std::to_array<LimitSetting>({
      {"max-source-size", "Size of one source file", &Limits::sourceBytes},
      {"max-depth", "Levels of nesting or inheritance", &Limits::depth, kMostLevels},
      {"max-terrain-side", "Samples along a terrain's side", &Limits::terrainSide, kMostIndexable},
      {"max-entities", "Entities in a world or a simulation", &Limits::entities, kMostIndexable},
      {"max-world-size", "Uncompressed size of a world", &Limits::worldBytes},
  });
  return kSettings;
}

}  // namespace worldc
