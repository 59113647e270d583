#include "worldc/runtime/behaviours/patrol.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "worldc/runtime/behaviours/ground.h"
#include "worldc/runtime/events.h"

namespace worldc::sim {
namespace {

/// The turn about Y that takes +Z along `direction`; nothing if that is vertical.
std::optional<Quat> headingAlong(Vec3 direction) {
  const double levelSquared = direction.x * direction.x + direction.z * direction.z;
  if (!std::isnormal(levelSquared)) {
    return std::nullopt;
  }
  const double level = std::sqrt(levelSquared);
  // The larger of the half angle's sine and cosine, whose terms cannot cancel, gives the other.
  const double larger = std::sqrt(0.5 + 0.5 * std::abs(direction.z) / level);
  const double smaller = direction.x / (2 * level * larger);
  return direction.z >= 0 ? Quat{0, smaller, 0, larger} : Quat{0, larger, 0, smaller};
}

double beyondWholeLaps(double travel, double lap) {
  const double laps = travel / lap;
  if (!(laps < 0x1p53)) {
    return 0;  // The remainder is below the precision of `travel`.
  }
  return std::max(0.0, travel - static_cast<double>(static_cast<std::uint64_t>(laps)) * lap);
}

}  // namespace

void Patrol::startLeg(Pose& pose, std::span<const Vec3> route, std::size_t point, Heights heights) {
  leg = static_cast<std::uint32_t>(point < route.size() ? point : 0);
  goal = route[*leg];
  goal.y = heights == Heights::Ignored ? pose.position.y : goal.y;
  pose.rotation = headingAlong(goal - pose.position).value_or(pose.rotation);
}

void Patrol::walk(Pose& pose, std::span<const Vec3> route, double travel, Heights heights,
                  const OnArrival& onArrival) {
  goal.y = heights == Heights::Ignored ? pose.position.y : goal.y;
  double lap = 0;
  for (std::size_t legs = 0; !approach(pose.position, travel); ++legs) {
    const double distance = length(goal - pose.position);
    if (!std::isfinite(distance) || !(distance <= reach(travel))) {
      return;
    }
    pose.position = goal;
    travel = std::max(0.0, travel - distance);
    if (onArrival) {
      onArrival(leg.value_or(0));
    }
    startLeg(pose, route, std::size_t{leg.value_or(0)} + 1, heights);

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
      [dt](const Patrol& patrol, const Route& /*route*/, Pose& pose,
           Without<PatrolsOnTerrain> /*free*/) {
        return patrol.approach(pose.position, patrol.speed * dt);
      },
      [](const Patrol& patrol, const Route& route) {
        const std::size_t next = std::size_t{patrol.leg.value_or(0)} + 1;
        __builtin_prefetch(route.points().data() + (next < route.points().size() ? next : 0));
      },
      [this, dt](Patrol& patrol, const Route& route, Pose& pose, EntityId entity) {
        if (!route.points().empty()) {
          patrol.walk(pose, route.points(), patrol.speed * dt, Patrol::Heights::OfRoute,
                      arrivalLogFor(entity, route, pose));
        }
      });
  if (registry().view<PatrolsOnTerrain>().slots().wordCount() > 0) {
    walkOnTerrain(dt);
  }
}

Patrol::OnArrival PatrolSystem::arrivalLogFor(EntityId entity, const Route& route,
                                              const Pose& pose) const {
  EventLog* events = ifEnabled(context_.events);
  // A patrol that has nowhere else to go would arrive in every tick.
  const auto isHere = [&](Vec3 point) {
    return point.x == pose.position.x && point.z == pose.position.z &&
           (point.y == pose.position.y || registry().has<PatrolsOnTerrain>(entity));
  };
  if (!events || std::ranges::all_of(route.points(), isHere)) {
    return {};
  }
  return
      [this, events, entity, &pose, previous = std::optional<Vec3>()](std::uint32_t point) mutable {
        if (std::exchange(previous, pose.position) == pose.position) {
          return;
        }
        const Space space = spaceOf(registry(), registry().parentOf(entity));
        Event& event = events->add(EventKind::Arrival, entity);
        event.point = point + 1;
        event.position = space.toWorld(registry().has<PatrolsOnTerrain>(entity)
                                           ? putOnTerrain(pose.position, space, terrains_, entity)
                                           : pose.position);
      };
}

void PatrolSystem::walkOnTerrain(double dt) {
  terrains_.refresh(registry(), context_.scene);
  std::vector<EntityId> walkers;
  registry().each([&](Patrol& patrol, const Route& route, Pose& pose, EntityId entity,
                      PatrolsOnTerrain /*tag*/) {
    if (!route.points().empty()) {
      patrol.walk(pose, route.points(), patrol.speed * dt, Patrol::Heights::Ignored,
                  arrivalLogFor(entity, route, pose));
    }
    walkers.push_back(entity);
  });
  putAllOnTerrain(registry(), walkers, terrains_);
}

}  // namespace worldc::sim
