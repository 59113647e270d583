#pragma once

#include <optional>

#include "worldc/format/model/origins.h"
#include "worldc/format/model/world.h"
#include "worldc/format/support/files.h"

namespace worldc {

/// Prints each visible mesh as it is drawn, in JSON, as worldc-dump(1) describes.
void dumpFlattened(const World& world, const std::optional<Origins>& origins, Sink& sink);

}  // namespace worldc
