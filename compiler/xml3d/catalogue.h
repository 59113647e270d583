#pragma once

#include <vector>

#include "worldc/compiler/xml3d/resolver.h"
#include "worldc/format/model/entity.h"

namespace worldc::xml3d {

/// An entity for each asset, material and data of a library that has an id, so that two libraries
/// can be compared. Call it once the library has been checked. Throws `PastLimit`.
std::vector<Entity> catalogueOf(const Document& library, Resolver& resolver);

}  // namespace worldc::xml3d
