#pragma once

#include <span>
#include <vector>

#include "worldc/compiler/lowered.h"
#include "worldc/compiler/xml3d/resolver.h"

namespace worldc::xml3d {

/// The entities of each root: an `<xml3d>`, or one group, mesh, model or asset alone. What they
/// draw goes into the resolver's library. Throws `PastLimit`.
std::vector<Lowered> lowerScenes(std::span<const Node* const> roots, Resolver& resolver);

}  // namespace worldc::xml3d
