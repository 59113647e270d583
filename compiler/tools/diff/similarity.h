#pragma once

#include "worldc/compiler/tools/diff/indexed_world.h"

namespace worldc::diff {

/// Siblings with unlike names are taken for one entity from this similarity on.
inline constexpr double kRenameThreshold = 1.5;

/// False for unlike kinds, and where the author gave them unlike ids.
bool mayBeOneEntity(const Traits& a, const Traits& b);

/// A point each for the same content and size, and for similar names, and up to two for standing
/// close.
double similarity(const IndexedWorld& before, EntityIndex oldEntity, const IndexedWorld& after,
                  EntityIndex newEntity);

}  // namespace worldc::diff
