#pragma once

// Builds a world in a few calls, runs it, and finds its entities by path.

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "worldc/runtime/runtime.h"

namespace worldc::test {

class Stage {
 public:
  /// Entities must be added in document order.
  EntityIndex add(std::string name, const Pose& pose, std::vector<Behaviour> behaviours = {},
                  EntityIndex parent = EntityIndex::None) {
    world.entities.push_back({.name = std::move(name),
                              .parent = parent,
                              .transform = pose,
                              .behaviours = std::move(behaviours)});
    return entityAt(world.entities.size() - 1);
  }

  std::shared_ptr<const sim::Scene> scene() const { return std::make_shared<sim::Scene>(world); }

  World world;
};

constexpr Pose at(double x, double y, double z) { return {.position = {x, y, z}}; }

/// `EntityId::None` if no live entity has that path.
inline sim::EntityId entityOf(const sim::Simulation& simulation, std::string_view path) {
  sim::EntityId found = sim::EntityId::None;
  simulation.registry().each([&](sim::EntityId entity) {
    found = sim::pathOf(simulation.registry(), entity) == path ? entity : found;
  });
  return found;
}

inline Pose poseOf(const sim::Simulation& simulation, std::string_view path) {
  const sim::EntityId entity = entityOf(simulation, path);
  if (entity == sim::EntityId::None) {
    throw std::out_of_range(std::string(path));
  }
  return sim::worldPose(simulation.registry(), entity);
}

inline bool near(Vec3 a, Vec3 b) { return length(a - b) < 1e-9; }

constexpr Vec3 kRight{1, 0, 0};
constexpr Vec3 kUp{0, 1, 0};
constexpr Vec3 kForward{0, 0, 1};
constexpr Quat kQuarterTurnAboutY{0, 0.7071067811865476, 0, 0.7071067811865476};
constexpr Quat kQuarterTurnAboutZ{0, 0, 0.7071067811865476, 0.7071067811865476};

/// Every behaviour, with templates whose parts refer to one another.
inline void addBusyCast(Stage& stage) {
  using namespace behaviour;
  const EntityIndex guard =
      stage.add("guard", {}, {Patrol{.route = {{4, 0, 0}, {4, 1, 3}, {0, 0, 0}}, .speed = 2.5}});
  const EntityIndex dog = stage.add("dog", at(9, 0, 1), {Follow{guard, 0.5, 2}});
  const EntityIndex post = stage.add("post", at(0, 3, 7));
  stage.add("leash", {}, {DualAnchor{dog, guard}});
  stage.add("sail", {}, {TripleAnchor{post, guard, dog}});
  const EntityIndex drop =
      stage.add("drop", {}, {Falling{1, 9.81}, Template{}, Lifetime{.seconds = 0.7}});
  const EntityIndex tail = stage.add("tail", at(0, 1, 0), {Follow{dog, 1, 3}}, drop);
  stage.add("string", {}, {DualAnchor{tail, post}}, drop);
  stage.add("cloud", at(0, 5, 0),
            {Spawn{.original = drop,
                   .minInterval = 0.05,
                   .maxInterval = 0.3,
                   .extentMin = {-2, 0, -2},
                   .extentMax = {2, 1, 2},
                   .limit = 4}});
}

inline Stage busyStage() {
  Stage stage;
  addBusyCast(stage);
  return stage;
}

}  // namespace worldc::test
