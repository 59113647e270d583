#pragma once

#include <cstdint>

#include "worldc/format/model/recording.h"
#include "worldc/runtime/simulation.h"

namespace worldc::sim {

/// Steps a simulation, and looks at it now, every `every` ticks, and at the end, with every anchor
/// fitted. Throws `Failure` if there are more sightings than the limit of entities.
Recording record(Simulation& simulation, std::uint64_t ticks, std::uint64_t every);

}  // namespace worldc::sim
