#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "worldc/format/model/geometry.h"
#include "worldc/runtime/behaviours/terrain_map.h"
#include "worldc/runtime/ecs/system.h"
#include "worldc/runtime/system_context.h"

namespace worldc::sim {

/// The points of a patrol, in the parent's space. Copies share them.
class Route {
 public:
  Route() = default;
  explicit Route(std::vector<Vec3> points)
      : Route(std::make_shared<const std::vector<Vec3>>(std::move(points))) {}
  template <std::same_as<const std::vector<Vec3>> Points>
  explicit Route(std::shared_ptr<Points> points) : owned_(std::move(points)), points_(*owned_) {}

  /// The points must outlive the route and its copies.
  static Route borrowing(std::span<const Vec3> points) {
    Route route;
    route.points_ = points;
    return route;
  }

  std::span<const Vec3> points() const { return points_; }

 private:
  std::shared_ptr<const std::vector<Vec3>> owned_;
  std::span<const Vec3> points_;
};

/// Moves the entity round its `Route`, facing along each leg.
struct Patrol {
  double speed = 0;  ///< Metres a second.
  /// Set by the system: the point ahead, and its place in the route.
  Vec3 goal;
  std::optional<std::uint32_t> leg;
  WORLDC_RECORD(Patrol, speed, goal, leg)

  /// The farthest goal that `travel` metres arrive at. It allows for the rounding that gathers
  /// along a leg, so that whether a corner has been turned does not depend on the rate.
  double reach(double travel) const {
    const double rounding = 1e-9 + 1e-12 * (std::abs(goal.x) + std::abs(goal.y) + std::abs(goal.z));
    const double most = travel * 0x1p-10;
    return travel + (rounding < most ? rounding : most);
  }

  /// Moves `travel` metres towards the goal and returns true, unless that would reach it. It has
  /// only selections and no branches, so that a loop over it vectorises.
  bool approach(Vec3& position, double travel) const {
    const Vec3 ahead = goal - position;
    const double distance = length(ahead);
    const double measured = distance <= std::numeric_limits<double>::max() ? distance : 0;
    const bool enRoute = reach(travel) < measured;
    const Vec3 moved = position + ahead * (travel / distance);
    position.x = enRoute ? moved.x : position.x;
    position.y = enRoute ? moved.y : position.y;
    position.z = enRoute ? moved.z : position.z;
    return enRoute;
  }

  enum class Heights : std::uint8_t { OfRoute, Ignored };
  /// Is given the place in the route of each point that is reached.
  using OnArrival = std::function<void(std::uint32_t)>;

  /// Heads for a point of the route, or past its end for the first. It must not be empty.
  void startLeg(Pose& pose, std::span<const Vec3> route, std::size_t point,
                Heights heights = Heights::OfRoute);

  /// Moves `travel` metres, round as many corners as that takes.
  void walk(Pose& pose, std::span<const Vec3> route, double travel,
            Heights heights = Heights::OfRoute, const OnArrival& onArrival = {});
};

/// Makes a patrol ignore the heights of its route, and keep to the surface of the terrain.
struct PatrolsOnTerrain {
  WORLDC_RECORD(PatrolsOnTerrain, )
};

class PatrolSystem final : public System<Patrol, const Route, Pose> {
 public:
  explicit PatrolSystem(const SystemContext& context = {}) : context_(context) {}

  void link(Patrol& patrol, const Route& route, Pose& pose, EntityId entity) override;
  void update(double dt) override;

 private:
  Patrol::OnArrival arrivalLogFor(EntityId entity, const Route& route, const Pose& pose) const;
  void walkOnTerrain(double dt);

  SystemContext context_;
  TerrainMap terrains_;
  std::vector<EntityId> waiting_;  ///< They set out, and turn, in their first tick.
};

}  // namespace worldc::sim
