#pragma once

// The transform hierarchy. An entity's `Pose` component places it in its `Parent`'s space, and one
// that has none sits at the parent's origin. World space is worked out on demand, so it is never
// stale, and it is always finite: what would overflow is held at the largest number.

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "worldc/format/model/geometry.h"
#include "worldc/runtime/ecs/registry.h"

namespace worldc::sim {

/// Marks an entity whose `Origin` is a terrain. It is neither turned nor scaled.
struct Ground {
  WORLDC_RECORD(Ground, )
};

/// The axes and origin of an entity's own space, as the world sees them. Unlike a pose, this can
/// hold the shear that turning below an uneven scale gives.
struct Space {
  Vec3 x{1, 0, 0};
  Vec3 y{0, 1, 0};
  Vec3 z{0, 0, 1};
  Vec3 origin;

  /// This space, as seen from outside an entity whose space it is seen from now.
  Space within(const Pose& pose) const {
    const auto outwards = [&](Vec3 offset) { return rotate(pose.rotation, offset * pose.scale); };
    return {outwards(x), outwards(y), outwards(z), outwards(origin) + pose.position};
  }

  Vec3 toWorld(Vec3 point) const;
  /// These two give nothing where a zero scale has flattened the space.
  std::optional<Vec3> fromWorld(Vec3 point) const { return offsetFromWorld(point - origin); }
  std::optional<Vec3> offsetFromWorld(Vec3 offset) const;
};

/// The space of `EntityId::None` is the world's.
Space spaceOf(const Registry& registry, EntityId entity);

Vec3 worldPosition(const Registry& registry, EntityId entity);
/// Shear is dropped from the rotation and scale.
Pose worldPose(const Registry& registry, EntityId entity);

/// How far rounding may have moved a point that was worked out from coordinates like these.
inline double roundingNear(Vec3 point) {
  return 64 * std::numeric_limits<double>::epsilon() *
         std::max(std::max(std::abs(point.x), std::abs(point.y)), std::abs(point.z));
}

inline bool isFinite(Vec3 vector) {
  return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

inline bool isFinite(const Pose& pose) {
  const Quat turn = pose.rotation;
  return isFinite(pose.position) && isFinite(pose.scale) &&
         std::isfinite(turn.x + turn.y + turn.z + turn.w);
}

}  // namespace worldc::sim
