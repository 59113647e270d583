#pragma once

// A run, stopped between two ticks. worldc-simulation(7) specifies the file.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/format/support/digest.h"
#include "worldc/runtime/clock.h"
#include "worldc/runtime/settings.h"
#include "worldc/runtime/state/version.h"

namespace worldc::sim {

struct Snapshot {
  std::uint32_t simulationVersion = kSimulationVersion;
  Digest world;  ///< Its content hash.
  std::uint64_t seed = 0;
  Clock clock;
  std::vector<Setting> settings;
  std::string state;  ///< Entities and components, for `Simulation::restore`.
};

/// Whether the bytes start as a snapshot does.
bool startsAsSnapshot(std::string_view bytes);

std::string packSnapshot(const Snapshot& snapshot);

/// Safe on untrusted bytes: throws `Failure`, which mentions `name`, if they are damaged or were
/// written by a newer worldc.
Snapshot unpackSnapshot(std::string_view bytes, std::string_view name);

}  // namespace worldc::sim
