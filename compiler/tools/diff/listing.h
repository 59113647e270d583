#pragma once

#include "worldc/format/model/world.h"
#include "worldc/format/support/files.h"

namespace worldc::diff {

/// Prints a line for each field that is set, for tools that compare lines. Each line names its
/// owner, and holds no index or derived id that an edit elsewhere would shift.
void writeListing(const World& world, Sink& sink);

}  // namespace worldc::diff
