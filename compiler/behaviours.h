#pragma once

#include <vector>

#include "worldc/compiler/workspace.h"
#include "worldc/format/model/world.h"
#include "worldc/validator/sim/behaviours.h"

namespace worldc {

/// Gives the world's entities their authored behaviours. Every entity already has its id.
void attachBehaviours(World& world, std::vector<sim::AuthoredBehaviour> authored,
                      const Workspace& workspace);

}  // namespace worldc
