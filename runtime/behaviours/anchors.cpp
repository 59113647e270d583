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

double lengthBeyond(double rounding, Vec3 edge) {
  const double measured = length(edge);
  return measured <= rounding ? 0 : measured;
}

struct MeasuredPoint {
  Vec3 position;
  double rounding = 0;  ///< How far it may be from the true position.
};

std::optional<MeasuredPoint> positionWithin(const Registry& registry, EntityId entity,
                                            EntityId parent) {
  if (registry.parentOf(entity) == parent) {
    const Vec3 position = registry.find<Pose>(entity).value_or(Pose{}).position;
    return MeasuredPoint{position, roundingNear(position)};
  }
  const Space space = spaceOf(registry, parent);
  const Space home = spaceOf(registry, registry.parentOf(entity));
  const Vec3 world = worldPosition(registry, entity);
  const auto position = space.fromWorld(world);
  if (!position) {
    return std::nullopt;
  }
  // The way through world space rounds at the world's coordinates, which a small scale magnifies.
  const double blur = roundingNear(world) + roundingNear(home.origin) + roundingNear(space.origin);
  double rounding = roundingNear(*position);
  for (const Vec3 offset : {Vec3{blur, 0, 0}, Vec3{0, blur, 0}, Vec3{0, 0, blur}}) {
    rounding = std::max(rounding, length(space.offsetFromWorld(offset).value_or(Vec3{})));
  }
  return MeasuredPoint{*position, rounding};
}

}  // namespace

Pose DualAnchor::fitted(Pose pose, const std::array<Vec3, 2>& points, double rounding) {
  const auto [low, high] = points;
  pose.position = midway(low, high);
  pose.scale.y = lengthBeyond(rounding, high - low);
  if (std::isnormal(pose.scale.y)) {
    const Vec3 rod = high - low;
    const bool upright = lengthBeyond(rounding, {rod.x, 0, rod.z}) == 0;
    pose.rotation = turnUpTo((upright ? Vec3{0, rod.y, 0} : rod) / pose.scale.y);
  }
  return pose;
}

Pose TripleAnchor::fitted(Pose pose, const std::array<Vec3, 3>& points, double rounding) {
  const auto [left, corner, low] = points;
  pose.position = midway(left, low);
  pose.scale.x = lengthBeyond(rounding, corner - left);
  pose.scale.y = lengthBeyond(rounding, corner - low);
  if (std::isnormal(pose.scale.x) && std::isnormal(pose.scale.y)) {
    const Vec3 y = (corner - low) / pose.scale.y;
    const Vec3 normal = cross((corner - left) / pose.scale.x, y);
    const double leastSine = std::max(kLeastSine, rounding / std::min(pose.scale.x, pose.scale.y));
    if (const double sine = length(normal); sine > leastSine) {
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
      double rounding = 0;
      for (std::size_t i = 0; i < points.size(); ++i) {
        const auto point = positionWithin(registry, anchors[i], registry.parentOf(entity));
        if (!point) {
          return;
        }
        points[i] = point->position;
        rounding = std::max(rounding, point->rounding);
      }
      if (const Pose fitted = Anchored::fitted(pose, points, rounding); isFinite(fitted)) {
        pose = fitted;
      }
    });
  }
}

template class AnchorSystem<DualAnchor>;
template class AnchorSystem<TripleAnchor>;

}  // namespace worldc::sim
