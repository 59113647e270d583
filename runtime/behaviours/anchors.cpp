#include "worldc/runtime/behaviours/anchors.h"

#include <algorithm>
#include <cmath>

#include "worldc/runtime/space.h"

namespace worldc::sim {
namespace {

/// Below this sine, the angle between two edges is rounding and they lie in a line.
constexpr double kLeastSine = 1e-9;

Vec3 midway(Vec3 a, Vec3 b) { return a * 0.5 + b * 0.5; }

/// The shortest turn from +Y to a direction of length 1.
Quat turnUpTo(Vec3 direction) {
  const auto [x, y, z] = direction;
  if (y >= 0) {
    return normalized({z, 0, -x, 1 + y});
  }
  // `1 + y`, in a form whose terms do not cancel.
  return x == 0 && z == 0 ? Quat{1, 0, 0, 0} : normalized({z, 0, -x, (x * x + z * z) / (1 - y)});
}

std::optional<Vec3> positionWithin(const Registry& registry, EntityId entity, EntityId parent) {
  if (registry.parentOf(entity) == parent) {
    return registry.find<Pose>(entity).value_or(Pose{}).position;
  }
  return spaceOf(registry, parent).fromWorld(worldPosition(registry, entity));
}

}  // namespace

Pose DualAnchor::fitted(Pose pose, const std::array<Vec3, 2>& points) {
  const auto [low, high] = points;
  pose.position = midway(low, high);
  pose.scale.y = length(high - low);
  if (std::isnormal(pose.scale.y)) {
    pose.rotation = turnUpTo((high - low) / pose.scale.y);
  }
  return pose;
}

Pose TripleAnchor::fitted(Pose pose, const std::array<Vec3, 3>& points) {
  const auto [left, corner, low] = points;
  pose.position = midway(left, low);
  pose.scale.x = length(corner - left);
  pose.scale.y = length(corner - low);
  if (std::isnormal(pose.scale.x) && std::isnormal(pose.scale.y)) {
    const Vec3 y = (corner - low) / pose.scale.y;
    const Vec3 normal = cross((corner - left) / pose.scale.x, y);
    if (const double sine = length(normal); sine > kLeastSine) {
      pose.rotation = turnToAxes(cross(y, normal / sine), y, normal / sine);
    }
  }
  return pose;
}

template <class Anchored>
void AnchorSystem<Anchored>::update(double /*dt*/) {
  Registry& registry = this->registry();
  registry.each([&](const Anchored& anchored, const Pose& /*pose*/, EntityId entity) {
    const auto anchors = anchored.anchors();
    if (std::ranges::all_of(anchors, [&](EntityId anchor) { return registry.alive(anchor); })) {
      order_.add(entity, anchors);
    }
  });
  for (const EntityId entity : order_.take(registry)) {
    registry.visit(entity, [&](const Anchored& anchored, Pose& pose) {
      const auto anchors = anchored.anchors();
      std::array<Vec3, std::tuple_size_v<decltype(anchors)>> points;
      for (std::size_t i = 0; i < points.size(); ++i) {
        const auto point = positionWithin(registry, anchors[i], registry.parentOf(entity));
        if (!point) {
          return;
        }
        points[i] = *point;
      }
      if (const Pose fitted = Anchored::fitted(pose, points); isFinite(fitted)) {
        pose = fitted;
      }
    });
  }
}

template class AnchorSystem<DualAnchor>;
template class AnchorSystem<TripleAnchor>;

}  // namespace worldc::sim
