#pragma once

#include <cstdint>

namespace worldc {

/// Input past one of these is refused before it costs time or memory.
struct Limits {
  std::uint64_t sourceBytes = std::uint64_t{2} << 30;  ///< --max-source-size
  std::uint64_t depth = 1'000;                         ///< --max-depth: nesting or inheritance
  std::uint64_t terrainSide = 16'385;                  ///< --max-terrain-side, in samples
  std::uint64_t entities = 20'000'000;                 ///< --max-entities, built or running
  std::uint64_t worldBytes = std::uint64_t{8} << 30;   ///< --max-world-size, unpacked
};

}  // namespace worldc
