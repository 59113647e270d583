#pragma once

#include <limits>
#include <vector>

#include "worldc/format/model/geometry.h"
#include "worldc/runtime/behaviours/move_order.h"
#include "worldc/runtime/ecs/system.h"

namespace worldc {
struct Terrain;
}

namespace worldc::sim {

class Scene;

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
};

/// Makes the terrain under a falling entity its floor, wherever there is any.
struct LandsOnTerrain {
  WORLDC_RECORD(LandsOnTerrain, )
};

class FallingSystem final : public System<Falling, Pose> {
 public:
  explicit FallingSystem(const Scene& scene) : scene_(scene) {}

  void update(double dt) override;

 private:
  struct PlacedTerrain {
    const Terrain* terrain;
    Vec3 position;
  };
  struct Surroundings;

  void findTerrains();
  /// Leaves out those that `faller` carries.
  void placeTerrains(EntityId faller);
  double floorAt(Vec3 position, double elsewhere) const;
  bool isCarriedDown(EntityId entity) const;
  void fall(Falling& falling, Pose& pose, EntityId entity, const Surroundings& around,
            double dt) const;

  const Scene& scene_;
  std::vector<EntityId> grounds_;
  std::vector<PlacedTerrain> terrains_;
  MoveOrder order_;
};

}  // namespace worldc::sim
