#pragma once

#include <span>

#include "worldc/compiler/workspace.h"
#include "worldc/format/model/world.h"

namespace worldc {

/// A dual or triple anchor, and where it is written.
struct AnchorSite {
  EntityIndex owner;
  std::size_t sort;  ///< Its index in `Behaviour`.
  Place place;
};

/// Stores the box of each anchor that has `fit="bounds"`, and reports those that seem to need it.
void measureAnchorFits(World& world, std::span<const AnchorSite> sites, const Workspace& workspace);

}  // namespace worldc
