#pragma once

#include <cstdint>
#include <optional>

#include "worldc/cli/arguments.h"
#include "worldc/runtime/clock.h"

namespace worldc::cli {

/// How long a world runs, and how finely.
struct LengthFlags {
  std::optional<std::uint64_t> ticks;
  std::optional<sim::Nanoseconds> duration;
  std::optional<std::uint32_t> rate;

  void declare(const Arguments& arguments);

  /// Nothing if no length is given. Throws `Failure` if two are.
  std::optional<std::uint64_t> ticksAt(std::uint32_t ticksASecond) const;
};

}  // namespace worldc::cli
