#pragma once

#include <vector>

#include "worldc/compiler/workspace.h"
#include "worldc/format/model/world.h"
#include "worldc/validator/sim/behaviours.h"

namespace worldc {

/// Gives the entities their authored behaviours and then those of the scenario, if there is one,
/// each of which replaces any of its sort. Every entity already has its id.
void attachBehaviours(World& world, std::vector<sim::AuthoredBehaviour> authored,
                      const Workspace& workspace);

}  // namespace worldc
