// What the systems cache, and their threads, must never show in a result.

#include <fmt/core.h>

#include "worldc/tests/runtime/stage.h"
#include "worldc/tests/support/catch.h"

namespace worldc::test {
namespace {

/// Turned and scaled villages, some of which move, with every behaviour inside.
Stage villages(std::size_t count) {
  using namespace behaviour;
  Stage stage;
  for (std::size_t i = 0; i < count; ++i) {
    const auto n = static_cast<double>(i);
    const EntityIndex top =
        stage.add(fmt::format("village{}", i),
                  {{n, 0.5, -n}, normalized({0, n / 50, 0, 1}), {1, 1 + n / 99, 2}},
                  i % 7 == 0 ? std::vector<Behaviour>{Patrol{{{n, 3, 0}, {n, -1, 9}}, 2}}
                             : std::vector<Behaviour>());
    const EntityIndex guard = stage.add("guard", {}, {Patrol{{{1, 0, 0}, {0, 1, 2}}, 3}}, top);
    const EntityIndex dog = stage.add("dog", at(4, 0, 1), {Follow{guard, 0.5, 2}}, top);
    const EntityIndex stone = stage.add("stone", at(0, 0.3, 7), {Falling{1, 9.81}}, top);
    stage.add("leash", {}, {DualAnchor{dog, guard, Fit{{0, 0, 0}, {1, 2, 1}}}}, top);
    stage.add("sail", {}, {TripleAnchor{stone, guard, dog}}, top);
    const EntityIndex drop =
        stage.add("drop", {}, {Falling{1, 9.81}, Template{}, Lifetime{0.4}}, top);
    stage.add("cloud", at(0, 1, 0), {Spawn{drop, 0.05, 0.3}}, top);
  }
  return stage;
}

TEST_CASE("threads do not change a large run") {
  const auto scene = villages(5000).scene();
  sim::Simulation alone(scene, {.rate = 10});
  sim::Simulation shared(scene, {.rate = 10, .threads = 3});
  alone.step(8);
  shared.step(8);
  CHECK(shared.hash() == alone.hash());
}

TEST_CASE("a run that a program edits equals one that starts afresh at every tick") {
  const auto scene = villages(9).scene();
  sim::Simulation warm(scene, {.rate = 10});
  sim::Random random(1);
  for (int tick = 0; tick < 120; ++tick) {
    const auto village = [&] { return fmt::format("/village{}", random.next() % 9); };
    sim::Registry& registry = warm.registry();
    const sim::EntityId top = entityOf(warm, village());
    const sim::EntityId stone = entityOf(warm, village() + "/stone");
    const sim::EntityId dog = entityOf(warm, village() + "/dog");
    switch (random.next() % 8) {
      case 0: registry.visit(top, [](Pose& pose) { pose.position.y += 1; }); break;
      case 1: registry.visit(stone, [](Pose& pose) { pose.position.y += 1; }); break;
      case 2: registry.add(stone, sim::Falling{1, 1, -tick / 10.0}); break;
      case 3: registry.add(stone, sim::Parent{top}); break;
      case 4: registry.visit(dog, [&](sim::Follow& follow) { follow.target = stone; }); break;
      case 5: registry.eachInBulk([](Pose& pose) { pose.position.y += 0.01; }); break;
      default: break;
    }
    sim::Simulation cold(scene, {.rate = 10});
    cold.restore(warm.snapshot());
    warm.step();
    cold.step();
    REQUIRE(warm.hash() == cold.hash());
  }
}

struct HeightWitness : sim::System<const sim::Falling, const Pose> {
  void update(double /*dt*/) override {
    registry().each(
        [&](const sim::Falling& /*falling*/, const Pose& pose) { seen = pose.position.y; });
  }
  double seen = 0;
};

TEST_CASE("a system can be placed before or after a built-in one") {
  Stage stage;
  stage.add("stone", at(0, 5, 0), {behaviour::Falling{1}});
  sim::Simulation simulation(stage.scene(), {.rate = 1});
  const auto& before = simulation.registry().addSystemBefore<sim::FallingSystem, HeightWitness>();
  const auto& after = simulation.registry().addSystemAfter<sim::FallingSystem, HeightWitness>();
  simulation.step();
  CHECK(before.seen == 5);
  CHECK(after.seen == 4);
}

struct Charge {
  double amount = 0;
  WORLDC_RECORD(Charge, amount)
};

struct Charger : sim::System<Charge> {
  void link(Charge& charge, sim::EntityId /*entity*/) override { charge.amount = 100; }
  void update(double /*dt*/) override {
    registry().each([](Charge& charge) { charge.amount -= 1; });
  }
};

TEST_CASE("restore does not let link reset a persistent component") {
  sim::Simulation simulation(Stage().scene());
  simulation.persist<Charge>("charge");
  simulation.registry().addSystem<Charger>();
  const sim::EntityId battery = simulation.registry().create(Charge());
  simulation.step(3);
  simulation.restore(simulation.snapshot());
  CHECK(simulation.registry().get<Charge>(battery).amount == 97);
}

TEST_CASE("what is at rest gains no speed, unless the run is of version 1") {
  Stage stage;
  stage.add("stone", at(0, 1, 0), {behaviour::Falling{1, 1}});
  const auto speedAtEnd = [&](std::uint32_t version) {
    sim::Simulation simulation(stage.scene(), {.rate = 1, .version = version});
    simulation.step(10);
    return simulation.registry().get<sim::Falling>(entityOf(simulation, "/stone")).speed;
  };
  CHECK(speedAtEnd(2) == 2);
  CHECK(speedAtEnd(1) == 11);
}

}  // namespace
}  // namespace worldc::test
