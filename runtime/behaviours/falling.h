#pragma once

#include <limits>
#include <memory>

#include "worldc/format/model/geometry.h"
#include "worldc/runtime/behaviours/move_order.h"
#include "worldc/runtime/ecs/system.h"
#include "worldc/runtime/system_context.h"

namespace worldc::sim {

/// Moves the entity down in world space until it rests on the floor.
struct Falling {
  double speed = 10;        ///< Metres a second.
  double acceleration = 0;  ///< Added to `speed` each second.
  double floor = 0;         ///< A height in world space.
  WORLDC_RECORD(Falling, speed, acceleration, floor)

  /// One tick from the height `y` towards `floorHeight`; returns the new height. It has only
  /// selections and no branches, so that a loop over it vectorises.
  constexpr double fall(double y, double floorHeight, double dt) {
    // A negative acceleration can lift an entity for ever.
    constexpr double kLargest = std::numeric_limits<double>::max();
    speed += acceleration * dt;
    const double moved = y - speed * dt;
    const double landed = moved > floorHeight ? moved : floorHeight;
    const double bounded = landed < kLargest ? landed : kLargest;
    return y < floorHeight ? y : bounded;
  }

  /// The same, but what stays on or below the floor gains no speed.
  constexpr double fallOrRest(double y, double floorHeight, double dt) {
    const double before = speed;
    const double moved = fall(y, floorHeight, dt);
    const double unbounded = y - speed * dt;
    const double higher = unbounded > y ? unbounded : y;
    const double kept = before < speed ? before : speed;
    // Two plain comparisons: GCC makes a far longer loop of one on `moved`.
    speed = ((y < floorHeight) | (higher <= floorHeight)) != 0 ? kept : speed;
    return moved;
  }
};

/// Makes the terrain under a falling entity its floor, wherever there is any.
struct LandsOnTerrain {
  WORLDC_RECORD(LandsOnTerrain, )
};

class FallingSystem final : public System<Falling, Pose> {
 public:
  explicit FallingSystem(const Scene& scene);
  explicit FallingSystem(const SystemContext& context);
  ~FallingSystem() override;

  void link(Falling& falling, Pose& pose, EntityId entity) override;
  void unlink(Falling& falling, Pose& pose, EntityId entity) override;
  void update(double dt) override;

 private:
  class Placed;

  SystemContext context_;
  std::unique_ptr<Placed> placed_;
};

}  // namespace worldc::sim
