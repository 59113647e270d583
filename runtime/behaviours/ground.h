#pragma once

#include "worldc/runtime/behaviours/terrain_map.h"
#include "worldc/runtime/space.h"

namespace worldc::sim {

/// `position`, which is in `space`, moved straight up or down onto the nearest terrain that the
/// entity does not carry. It stays as it is where there is none.
Vec3 putOnTerrain(Vec3 position, const Space& space, const TerrainMap& terrains, EntityId entity);

/// Such an entity is put back on the surface every tick, so it never really lands.
bool walksOnTerrain(const Registry& registry, EntityId entity);

/// Each after those that carry it.
void putAllOnTerrain(Registry& registry, std::span<const EntityId> entities,
                     const TerrainMap& terrains);

}  // namespace worldc::sim
