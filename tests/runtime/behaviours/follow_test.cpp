#include "worldc/runtime/behaviours/follow.h"

#include "worldc/tests/runtime/stage.h"
#include "worldc/tests/support/catch.h"

namespace worldc::test {
namespace {

TEST_CASE("a follower jumps to the greatest distance, closes in, and stops at the least") {
  // Awkward directions and offsets, so that the jump often measures a little too far.
  sim::Random random(GENERATE(range(0U, 30U)));
  const auto anywhere = [&](double reach) {
    return at(random.between(-reach, reach), random.between(-reach, reach), reach);
  };
  Stage stage;
  const EntityIndex owner = stage.add("owner", anywhere(1e3));
  const EntityIndex yard =
      stage.add("yard", {anywhere(1e4).position, kQuarterTurnAboutY, {3, 1, 7}});
  stage.add("dog", anywhere(9), {behaviour::Follow{owner, 1, 3}}, yard);
  sim::Simulation simulation(stage.scene());

  for (const auto& [ticks, distance] : {std::pair(1U, 3.0), {30U, 2.0}, {100U, 1.0}}) {
    simulation.step(ticks);
    const Vec3 gap =
        poseOf(simulation, "/yard/dog").position - poseOf(simulation, "/owner").position;
    CHECK(length(gap) == Approx(distance).margin(1e-8));
  }
}

TEST_CASE("followers move after whatever carries their targets") {
  Stage stage;
  stage.add("last", {}, {behaviour::Follow{entityAt(2)}});
  const EntityIndex cart = stage.add("cart", at(0, 5, 0), {behaviour::Follow{entityAt(3)}});
  stage.add("hook", at(0, 0, 1), {}, cart);
  stage.add("horse", {}, {behaviour::Patrol{{{100, 0, 0}}, 6}});
  sim::Simulation simulation(stage.scene());
  simulation.step(60);
  CHECK(near(poseOf(simulation, "/last").position, {6, 0, 1}));
}

TEST_CASE("a cycle is broken at its first entity in document order") {
  Stage stage;
  // Its lifetime gives the first entity the last slot.
  stage.add("a", at(1, 0, 0), {behaviour::Follow{entityAt(1)}, behaviour::Lifetime{9}});
  stage.add("b", at(2, 0, 0), {behaviour::Follow{entityAt(2)}});
  stage.add("c", at(3, 0, 0), {behaviour::Follow{entityAt(0)}});
  sim::Simulation simulation(stage.scene());
  simulation.step();
  for (const char* path : {"/a", "/b", "/c"}) {
    CHECK(poseOf(simulation, path).position.x == 2);
  }
}

TEST_CASE("a target that is gone leaves its follower where it is") {
  Stage stage;
  const EntityIndex hare =
      stage.add("hare", {}, {behaviour::Patrol{{{100, 0, 0}}, 1}, behaviour::Lifetime{3}});
  stage.add("hound", {}, {behaviour::Follow{hare}});
  sim::Simulation simulation(stage.scene(), {.rate = 1});
  simulation.step(10);
  CHECK(poseOf(simulation, "/hound").position.x == 2);
}

TEST_CASE("a follower stays if its distance overflows") {
  Stage stage;
  const EntityIndex star = stage.add("star", at(1e200, 0, 0));
  stage.add("moth", {}, {behaviour::Follow{star, 5, 1e199}});
  sim::Simulation simulation(stage.scene());
  simulation.step();
  CHECK(poseOf(simulation, "/moth").position == Vec3{});
}

}  // namespace
}  // namespace worldc::test
