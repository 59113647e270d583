#include "worldc/runtime/space.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace worldc::sim {
namespace {

double saturated(double number) {
  constexpr double kLargest = std::numeric_limits<double>::max();
  return std::isnan(number) ? 0 : std::clamp(number, -kLargest, kLargest);
}

Vec3 saturated(Vec3 v) {
  return isFinite(v) ? v : Vec3{saturated(v.x), saturated(v.y), saturated(v.z)};
}

Pose ownPose(const Registry& registry, EntityId entity) {
  return registry.find<Pose>(entity).value_or(Pose{});
}

/// The rotation and scale of `inner` as seen from outside `outer`.
Pose orientedWithin(const Pose& outer, const Pose& inner) {
  const bool even = outer.scale.x == outer.scale.y && outer.scale.x == outer.scale.z;
  Pose joined{.rotation = normalized(outer.rotation * inner.rotation),
              .scale = saturated(outer.scale * inner.scale)};
  if (even || inner.rotation == Quat{}) {
    return joined;
  }
  const Pose unsheared = poseOf(matrixOf({.rotation = outer.rotation, .scale = outer.scale}) *
                                matrixOf({.rotation = inner.rotation, .scale = inner.scale}));
  return isFinite(unsheared) ? unsheared : joined;
}

}  // namespace

Vec3 Space::toWorld(Vec3 point) const {
  return saturated(x * point.x + y * point.y + z * point.z + origin);
}

std::optional<Vec3> Space::offsetFromWorld(Vec3 offset) const {
  // Cramer's rule.
  const Vec3 normal = cross(y, z);
  const double volume = dot(x, normal);
  if (!std::isnormal(volume)) {
    return std::nullopt;
  }
  const Vec3 local =
      Vec3{dot(offset, normal), dot(offset, cross(z, x)), dot(offset, cross(x, y))} / volume;
  return isFinite(local) ? std::optional(local) : std::nullopt;
}

Space spaceOf(const Registry& registry, EntityId entity) {
  Space space;
  for (; entity != EntityId::None; entity = registry.parentOf(entity)) {
    space = space.within(ownPose(registry, entity));
  }
  return space;
}

Vec3 worldPosition(const Registry& registry, EntityId entity) {
  const Vec3 position = ownPose(registry, entity).position;
  const EntityId parent = registry.parentOf(entity);
  return parent == EntityId::None ? position : spaceOf(registry, parent).toWorld(position);
}

Pose worldPose(const Registry& registry, EntityId entity) {
  Pose pose;
  if (!registry.has<Ground>(entity)) {
    pose = ownPose(registry, entity);
    for (EntityId above = registry.parentOf(entity); above != EntityId::None;
         above = registry.parentOf(above)) {
      pose = orientedWithin(ownPose(registry, above), pose);
    }
  }
  pose.position = worldPosition(registry, entity);
  return pose;
}

}  // namespace worldc::sim
