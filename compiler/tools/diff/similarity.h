#pragma once

#include "worldc/compiler/tools/diff/indexed_world.h"

namespace worldc::diff {

/// Siblings with unlike names are taken for one entity from this likeness on.
inline constexpr double kAlikeDespiteNames = 1.5;

/// False for unlike kinds, and where the author gave them unlike ids.
bool mayBeOneEntity(const Traits& a, const Traits& b);

/// A point each for the same substance and size, and for similar names, and up to two for standing
/// close.
double likeness(const Side& before, EntityIndex oldEntity, const Side& after,
                EntityIndex newEntity);

}  // namespace worldc::diff
