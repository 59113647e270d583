#pragma once

#include "worldc/compiler/lowered.h"
#include "worldc/compiler/xml3d/resolver.h"

namespace worldc::xml3d {

/// The entities of an `<xml3d>`, or of one group, mesh, model or asset alone. What they draw goes
/// into the resolver's library. Throws `PastLimit`.
Lowered lowerScene(const Node& root, Resolver& resolver);

}  // namespace worldc::xml3d
