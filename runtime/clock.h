#pragma once

#include <cstdint>

#include "worldc/format/model/record.h"

namespace worldc::sim {

/// Times are whole numbers, so that three waits of 0.1 s end exactly at 0.3 s.
using Nanoseconds = std::uint64_t;

inline constexpr Nanoseconds kSecond = 1'000'000'000;
/// About 146 years. No run lasts this long, and the sum of two times cannot overflow.
inline constexpr Nanoseconds kEndOfTime = Nanoseconds{1} << 62;

inline constexpr std::uint32_t kDefaultRate = 60;
inline constexpr std::uint32_t kHighestRate = kSecond;

/// The nearest time from 0 to `kEndOfTime`.
constexpr Nanoseconds nanosecondsIn(double seconds) {
  const double rounded = seconds * static_cast<double>(kSecond) + 0.5;
  if (rounded >= static_cast<double>(kEndOfTime)) {
    return kEndOfTime;
  }
  return rounded > 0 ? static_cast<Nanoseconds>(rounded) : 0;
}

struct Clock {
  std::uint32_t rate = kDefaultRate;  ///< Ticks per second, from 1 to `kHighestRate`.
  std::uint64_t tick = 0;             ///< The tick under way, or else the last one done.
  WORLDC_RECORD(Clock, rate, tick)

  /// When `tick` ends, to the nearest nanosecond, as with `nanosecondsIn`.
  constexpr Nanoseconds now() const {
    return tick / rate * kSecond + (tick % rate * kSecond + rate / 2) / rate;
  }

  /// The first tick that ends at or after `time`.
  constexpr std::uint64_t tickAt(Nanoseconds time) const {
    return time / kSecond * rate + (time % kSecond * rate + kSecond - 1 - rate / 2) / kSecond;
  }

  constexpr std::uint64_t lastTick() const { return tickAt(kEndOfTime) - 1; }
  constexpr bool valid() const { return rate >= 1 && rate <= kHighestRate && tick <= lastTick(); }
};

}  // namespace worldc::sim
