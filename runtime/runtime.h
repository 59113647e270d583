#pragma once

// All that a program needs to run a world and extend it; worldc-library(7) is the guide.

#include "worldc/runtime/behaviours/anchors.h"
#include "worldc/runtime/behaviours/falling.h"
#include "worldc/runtime/behaviours/follow.h"
#include "worldc/runtime/behaviours/lifetime.h"
#include "worldc/runtime/behaviours/patrol.h"
#include "worldc/runtime/behaviours/spawn.h"
#include "worldc/runtime/ecs/entity_builder.h"
#include "worldc/runtime/ecs/system.h"
#include "worldc/runtime/simulation.h"
#include "worldc/runtime/space.h"
