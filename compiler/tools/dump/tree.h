#pragma once

#include "worldc/format/model/world.h"
#include "worldc/format/support/files.h"

namespace worldc {

/// Prints the hierarchy, an entity on each line with its kind, its model and its behaviours.
void writeTree(const World& world, Sink& sink);

}  // namespace worldc
