#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "worldc/format/model/entity.h"

namespace worldc {

/// The id of an entity that has no authored one: a version 8 UUID made from the digest of its path.
Uuid derivedId(std::string_view path);

/// Visits each entity that is marked `idDerived`, in order, with the id that its path gives.
void forEachDerivedId(std::span<const Entity> entities,
                      const std::function<void(EntityIndex, const Uuid&)>& visit);

/// Gives each entity that is marked `idDerived` its id.
void deriveIds(std::span<Entity> entities);

}  // namespace worldc
