#pragma once

#include "worldc/format/model/world.h"

namespace worldc {

/// Throws `Damage` unless the parts of a world fit together as its readers assume, so that none of
/// them needs to check an index again. No array is inflated.
void checkInvariants(const World& world);

}  // namespace worldc
