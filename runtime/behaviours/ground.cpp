#include "worldc/runtime/behaviours/ground.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "worldc/runtime/behaviours/follow.h"
#include "worldc/runtime/behaviours/patrol.h"

namespace worldc::sim {

Vec3 putOnTerrain(Vec3 position, const Space& space, const TerrainMap& terrains, EntityId entity) {
  const std::optional<double> surface = terrains.surfaceNearest(space.toWorld(position), entity);
  const std::optional<Vec3> up = space.offsetFromWorld({0, 1, 0});
  if (!surface || !up) {
    return position;
  }
  Vec3 moved = position + *up * (*surface - space.toWorld(position).y);
  // A second step takes up the rounding of the first.
  moved = moved + *up * (*surface - space.toWorld(moved).y);
  return isFinite(moved) ? moved : position;
}

bool walksOnTerrain(const Registry& registry, EntityId entity) {
  return registry.has<PatrolsOnTerrain>(entity) || registry.has<FollowsOnTerrain>(entity);
}

void putAllOnTerrain(Registry& registry, std::span<const EntityId> entities,
                     const TerrainMap& terrains) {
  std::vector<std::pair<std::size_t, EntityId>> byDepth;
  for (const EntityId entity : entities) {
    std::size_t depth = 0;
    for (EntityId above = entity; above != EntityId::None; above = registry.parentOf(above)) {
      ++depth;
    }
    byDepth.emplace_back(depth, entity);
  }
  if (!std::ranges::is_sorted(byDepth)) {
    std::ranges::sort(byDepth);
  }
  for (const auto& [depth, entity] : byDepth) {
    const Space space = spaceOf(registry, registry.parentOf(entity));
    registry.visit(entity, [&, walker = entity](Pose& pose) {
      pose.position = putOnTerrain(pose.position, space, terrains, walker);
    });
  }
}

}  // namespace worldc::sim
