#pragma once

#include <cstdint>

#include "worldc/runtime/state/version.h"

namespace worldc::sim {

class EventLog;
class Scene;

/// What a simulation tells its built-in systems. What it points to must outlive them.
struct SystemContext {
  const Scene* scene = nullptr;  ///< Without one, there is no terrain.
  EventLog* events = nullptr;
  std::uint32_t version = kSimulationVersion;  ///< Whose rules to follow.
};

}  // namespace worldc::sim
