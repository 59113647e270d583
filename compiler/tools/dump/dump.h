#pragma once

#include "worldc/format/model/world.h"
#include "worldc/format/support/digest.h"
#include "worldc/format/support/files.h"

namespace worldc {

/// Prints everything that the world holds as JSON, as worldc-dump(1) describes.
void dumpWorld(const World& world, const Digest& contentHash, Sink& sink);

}  // namespace worldc
