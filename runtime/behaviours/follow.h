#pragma once

#include "worldc/format/model/geometry.h"
#include "worldc/runtime/behaviours/move_order.h"
#include "worldc/runtime/ecs/system.h"

namespace worldc::sim {

/// Keeps the entity within `maxDistance` of a target in world space, and closes in on
/// `minDistance` by their difference each second.
struct Follow {
  EntityId target = EntityId::None;
  double minDistance = 0;
  double maxDistance = 0;
  WORLDC_RECORD(Follow, target, minDistance, maxDistance)
};

class FollowSystem final : public System<const Follow, Pose> {
 public:
  void update(double dt) override;

 private:
  MoveOrder order_;
};

}  // namespace worldc::sim
