#include "worldc/cli/run/length_flags.h"

#include <fmt/core.h>

#include "worldc/compiler/project/option_values.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

sim::Nanoseconds parseDuration(std::string_view text) {
  const std::optional<double> seconds = parseNumber<double>(text);
  if (!seconds || *seconds < 0) {
    throw Failure(fmt::format("{} is not a number of seconds", quote(text)));
  }
  return sim::nanosecondsIn(*seconds);
}

}  // namespace

void LengthFlags::declare(const Arguments& arguments) {
  arguments.option({"--ticks", "N", "Run until tick N"},
                   [this](const std::string& text) { ticks = parseCount(text); });
  arguments.option({"--seconds", "S", "Run until S seconds have passed in the world"},
                   [this](const std::string& text) { duration = parseDuration(text); });
  arguments.option({"--rate", "N", fmt::format("Ticks per second ({})", sim::kDefaultRate)},
                   [this](const std::string& text) {
                     rate = static_cast<std::uint32_t>(parseCount(text, 1, sim::kHighestRate));
                   });
}

std::optional<std::uint64_t> LengthFlags::ticksAt(std::uint32_t ticksASecond) const {
  if (ticks && duration) {
    throw Failure("--ticks and --seconds cannot both be given");
  }
  return duration ? sim::Clock{ticksASecond}.tickAt(*duration) : ticks;
}

}  // namespace worldc::cli
