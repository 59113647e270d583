#pragma once

#include <cstdint>

namespace worldc::sim {

/// Rises whenever the same world, rate and seed come to give another hash. Snapshots and hash files
/// record it.
inline constexpr std::uint32_t kSimulationVersion = 1;

}  // namespace worldc::sim
