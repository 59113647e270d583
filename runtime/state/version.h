#pragma once

#include <cstdint>

namespace worldc::sim {

/// Rises whenever the same world, rate and seed come to give another hash. Snapshots and hash files
/// record it, and go on under its rules. Version 2 differs from 1 in that:
/// - what is at rest gains no speed;
/// - spaces more than 32 levels deep round differently;
/// - a snapshot holds each route once.
inline constexpr std::uint32_t kSimulationVersion = 2;

}  // namespace worldc::sim
