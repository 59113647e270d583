#include "worldc/runtime/behaviours/patrol.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace worldc::sim {
namespace {

/// The turn about Y that takes +Z along `direction`; nothing if that is vertical.
std::optional<Quat> headingAlong(Vec3 direction) {
  const double level = length(Vec3{direction.x, 0, direction.z});
  if (!std::isnormal(level)) {
    return std::nullopt;
  }
  // Both are the tangent of half the angle. Each is used where its terms cannot cancel.
  const Quat turn = direction.z >= 0 ? Quat{0, direction.x, 0, level + direction.z}
                                     : Quat{0, level - direction.z, 0, direction.x};
  return normalized(turn);
}

double beyondWholeLaps(double travel, double lap) {
  const double laps = travel / lap;
  if (!(laps < 0x1p53)) {
    return 0;  // The remainder is below the precision of `travel`.
  }
  return std::max(0.0, travel - static_cast<double>(static_cast<std::uint64_t>(laps)) * lap);
}

}  // namespace

void Patrol::startLeg(Pose& pose, std::span<const Vec3> route, std::size_t point) {
  leg = static_cast<std::uint32_t>(point % route.size());
  goal = route[*leg];
  pose.rotation = headingAlong(goal - pose.position).value_or(pose.rotation);
}

void Patrol::walk(Pose& pose, std::span<const Vec3> route, double travel) {
  double lap = 0;
  for (std::size_t legs = 0; !approach(pose.position, travel); ++legs) {
    const double distance = length(goal - pose.position);
    if (!std::isfinite(distance) || !(distance <= travel)) {
      return;
    }
    pose.position = goal;
    travel -= distance;
    startLeg(pose, route, std::size_t{leg.value_or(0)} + 1);

    // The first leg was begun part of the way along, so laps are counted from its end.
    lap += legs > 0 ? distance : 0;
    if (legs > 0 && legs % route.size() == 0) {
      if (lap == 0) {
        return;
      }
      travel = beyondWholeLaps(travel, std::exchange(lap, 0));
    }
  }
}

void PatrolSystem::link(Patrol& patrol, const Route& /*route*/, Pose& /*pose*/, EntityId entity) {
  if (!patrol.leg) {
    waiting_.push_back(entity);
  }
}

void PatrolSystem::update(double dt) {
  for (const EntityId entity : std::exchange(waiting_, {})) {
    registry().visit(entity, [](Patrol& patrol, const Route& route, Pose& pose) {
      if (route.points().empty()) {
        patrol.goal = pose.position;
      } else if (!patrol.leg) {
        patrol.startLeg(pose, route.points(), 0);
      }
    });
  }
  registry().eachInBulk(
      [dt](const Patrol& patrol, const Route& /*route*/, Pose& pose) {
        return patrol.approach(pose.position, patrol.speed * dt);
      },
      [dt](Patrol& patrol, const Route& route, Pose& pose) {
        if (!route.points().empty()) {
          patrol.walk(pose, route.points(), patrol.speed * dt);
        }
      });
}

}  // namespace worldc::sim
