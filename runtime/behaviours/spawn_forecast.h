#pragma once

#include <cstdint>
#include <optional>

#include "worldc/runtime/clock.h"
#include "worldc/runtime/entity_factory.h"

namespace worldc::sim {

struct Runaway {
  EntityId spawner;    ///< The one that most of the copies descend from.
  std::uint64_t tick;  ///< The limit is passed in this tick or before.
};

/// Tells, without making them, whether spawners are certain to have more than `limit` entities
/// alive by `lastTick`. It counts only what every seed gives: each wait is taken at its longest,
/// and a copy that may have ended spawns nothing. It knows only of the built-in systems.
std::optional<Runaway> forecastRunaway(const Registry& registry, const EntityFactory& factory,
                                       Clock clock, std::uint64_t lastTick, std::uint64_t limit);

}  // namespace worldc::sim
