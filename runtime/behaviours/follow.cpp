#include "worldc/runtime/behaviours/follow.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "worldc/runtime/space.h"

namespace worldc::sim {
namespace {

/// Where in its parent's space a follower goes; nothing if it stays.
std::optional<Vec3> followedPosition(const Follow& follow, const Space& space, Vec3 local,
                                     Vec3 target, double dt) {
  const Vec3 start = space.toWorld(local);
  const double distance = length(start - target);
  if (!std::isfinite(distance) || distance <= follow.minDistance) {
    return std::nullopt;
  }
  // One that was put at the greatest distance may measure a little more, and must still close in.
  const double rounding = roundingNear(start) + roundingNear(target) + roundingNear(space.origin);
  const double closing = (follow.maxDistance - follow.minDistance) * dt;
  const double wanted =
      distance > follow.maxDistance + rounding
          ? follow.maxDistance
          : std::max(follow.minDistance, std::min(distance, follow.maxDistance) - closing);
  return space.fromWorld(target + (start - target) / distance * wanted);
}

}  // namespace

void FollowSystem::update(double dt) {
  registry().each([this](const Follow& follow, const Pose& /*pose*/, EntityId entity) {
    if (registry().alive(follow.target)) {
      order_.add(entity, std::array{follow.target});
    }
  });
  for (const EntityId entity : order_.take(registry())) {
    registry().visit(entity, [&](const Follow& follow, Pose& pose) {
      const Space space = spaceOf(registry(), registry().parentOf(entity));
      const Vec3 target = worldPosition(registry(), follow.target);
      pose.position =
          followedPosition(follow, space, pose.position, target, dt).value_or(pose.position);
    });
  }
}

}  // namespace worldc::sim
