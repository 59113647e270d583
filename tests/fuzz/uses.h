#pragma once

// What the commands do with whatever a reader has accepted.

#include "worldc/format/limits.h"
#include "worldc/format/model/world.h"

namespace worldc::sim {
class Simulation;
}

namespace worldc::fuzz {

/// Low enough that an input at a limit still takes a moment only.
inline constexpr Limits kSmallLimits{.depth = 50, .entities = 500, .worldBytes = 4 << 20};

/// Prints, measures, exports, compares and runs it. Throws `Failure` where a command would.
void useWorld(World world);

/// Runs a few ticks, and traces and hashes the last.
void useSimulation(sim::Simulation& simulation);

}  // namespace worldc::fuzz
