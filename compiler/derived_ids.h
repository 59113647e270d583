#pragma once

#include <span>

#include "worldc/format/model/entity.h"

namespace worldc {

/// Gives each entity without an authored id a version 8 UUID made from the digest of its path.
void deriveIds(std::span<Entity> entities);

}  // namespace worldc
