// Loads a world, and adds a component and a system: whatever falls is also blown along.

#include <cstdlib>
#include <exception>
#include <iostream>

#include <worldc/runtime/runtime.h>

namespace sim = worldc::sim;
using worldc::Pose;

struct Windblown {
  double speed = 0;
  WORLDC_RECORD(Windblown, speed)
};

struct Wind : sim::System<sim::Falling, Pose> {
  // Called for what the world starts with, and for each copy that a spawner makes.
  void link(sim::Falling& /*falling*/, Pose& /*pose*/, sim::EntityId entity) override {
    registry().add(entity, Windblown{.speed = 2});
  }

  void update(double dt) override {
    registry().each(
        [dt](const Windblown& blown, Pose& pose) { pose.position.x += blown.speed * dt; });
  }
};

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::cerr << "usage: wind FILE.world\n";
    return EXIT_FAILURE;
  }
  sim::Simulation simulation(sim::openScene(argv[1]), {.seed = 1, .rate = 64});
  simulation.persist<Windblown>("windblown");
  sim::Registry& registry = simulation.registry();
  registry.addSystem<Wind>();
  const sim::EntityId leaf = sim::EntityBuilder()
                                 .add(sim::Name{"leaf"})
                                 .add(Pose{.position = {0, 50, 0}})
                                 .add(sim::Falling{.speed = 1})
                                 .build(registry);

  simulation.step(640);

  const auto [x, y, z] = sim::worldPosition(registry, leaf);
  std::cout << sim::pathOf(registry, leaf) << " is at " << x << ", " << y << ", " << z << '\n'
            << registry.size() << " entities, hash " << simulation.hash().hex() << '\n';
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  std::cerr << "wind: " << error.what() << '\n';
  return EXIT_FAILURE;
}
