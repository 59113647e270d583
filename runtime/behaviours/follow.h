#pragma once

#include <array>
#include <memory>

#include "worldc/format/model/geometry.h"
#include "worldc/runtime/behaviours/move_order.h"
#include "worldc/runtime/ecs/system.h"
#include "worldc/runtime/space.h"
#include "worldc/runtime/system_context.h"

namespace worldc::sim {

/// Keeps the entity within `maxDistance` of a target in world space, and closes in on
/// `minDistance` by their difference each second.
struct Follow {
  EntityId target = EntityId::None;
  double minDistance = 0;
  double maxDistance = 0;
  WORLDC_RECORD(Follow, target, minDistance, maxDistance)

  std::array<EntityId, 1> targets() const { return {target}; }
  /// One tick from `position`, which is in `space`, towards a goal in world space.
  Vec3 step(Vec3 position, const Space& space, Vec3 goal, double dt) const;
};

/// Makes a follower measure its distances on the level, and keep to the surface of the terrain.
struct FollowsOnTerrain {
  WORLDC_RECORD(FollowsOnTerrain, )
};

class FollowSystem final : public System<const Follow, Pose> {
 public:
  explicit FollowSystem(const SystemContext& context = {});
  ~FollowSystem() override;

  void update(double dt) override;

 private:
  class Mover;

  SystemContext context_;
  std::unique_ptr<Mover> mover_;
};

}  // namespace worldc::sim
