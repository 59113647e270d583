#pragma once

// SplitMix64: Steele, Lea and Flood, "Fast splittable pseudorandom number generators", 2014.
// The standard library's distributions are avoided because they differ between libraries.

#include <cstdint>

#include "worldc/format/model/record.h"

namespace worldc::sim {

/// A stream of random numbers that is the same everywhere. A component may hold one.
class Random {
 public:
  Random() = default;
  constexpr explicit Random(std::uint64_t seed) : state_(seed) {}

  /// An unrelated stream for each key. This one does not advance.
  constexpr Random fork(std::uint64_t key) const {
    return Random(Random(Random(state_).next() ^ key).next());
  }

  constexpr std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  /// At least 0, and below 1.
  constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  constexpr double between(double low, double high) { return low + (high - low) * fraction(); }

  WORLDC_RECORD(Random, state_)

 private:
  std::uint64_t state_ = 0;
};

}  // namespace worldc::sim
