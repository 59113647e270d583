#include "worldc/runtime/behaviours/patrol.h"

#include "worldc/tests/runtime/stage.h"
#include "worldc/tests/support/catch.h"

namespace worldc::test {
namespace {

Pose afterPatrolling(std::vector<Vec3> route, double speed, std::uint32_t rate, unsigned seconds) {
  Stage stage;
  stage.add("guard", {}, {behaviour::Patrol{std::move(route), speed}});
  sim::Simulation simulation(stage.scene(), {.rate = rate});
  simulation.step(std::uint64_t{rate} * seconds);
  return poseOf(simulation, "/guard");
}

std::vector<Vec3> squareRoute() { return {{4, 0, 0}, {4, 0, 4}, {0, 0, 4}, {0, 0, 0}}; }

TEST_CASE("a lap takes the same time at any rate, and the patrol faces along its leg") {
  const std::uint32_t rate = GENERATE(1U, 7U, 60U);
  const auto [seconds, position, facing] =
      GENERATE(table<unsigned, Vec3, Vec3>({{1, {3, 0, 0}, kRight},
                                            {2, {4, 0, 2}, kForward},
                                            {3, {3, 0, 4}, {-1, 0, 0}},
                                            {5, {0, 0, 1}, {0, 0, -1}},
                                            {6, {2, 0, 0}, kRight}}));
  CAPTURE(rate, seconds);
  const Pose guard = afterPatrolling(squareRoute(), 3, rate, seconds);
  CHECK(near(guard.position, position));
  CHECK(near(rotate(guard.rotation, kForward), facing));
  CHECK(near(rotate(guard.rotation, kUp), kUp));
}

TEST_CASE("a patrol skips whole laps without walking them") {
  CHECK(near(afterPatrolling(squareRoute(), 16e12 + 6, 1, 1).position, {4, 0, 2}));
}

TEST_CASE("a patrol that replaces another starts from the route's first point") {
  sim::Simulation simulation(Stage().scene(), {.rate = 1});
  sim::Registry& registry = simulation.registry();
  const sim::EntityId guard = registry.create(Pose{}, sim::Patrol{7}, sim::Route(squareRoute()));
  simulation.step();
  registry.add(guard, sim::Patrol{1});
  simulation.step();
  CHECK(near(registry.get<Pose>(guard).position, {4, 0, 2}));
}

TEST_CASE("a vertical leg keeps the heading") {
  const Pose guard = afterPatrolling({{1, 0, 0}, {1, 9, 0}}, 1, 60, 3);
  CHECK(near(guard.position, {1, 2, 0}));
  CHECK(near(rotate(guard.rotation, kForward), kRight));
}

TEST_CASE("a route of no length is walked to, and stayed at") {
  CHECK(afterPatrolling({{1, 2, 3}}, 5, 60, 2).position == Vec3{1, 2, 3});
  CHECK(afterPatrolling({{0, 0, 0}, {0, 0, 0}}, 0, 60, 1) == Pose{});
}

TEST_CASE("a tick that ends at a corner turns it, at any rate") {
  const std::uint32_t rate = GENERATE(1U, 3U, 7U, 10U, 60U, 144U, 10'000U);
  const auto [seconds, position, facing] = GENERATE(table<unsigned, Vec3, Vec3>(
      {{1, {4, 0, 0}, kForward}, {2, {4, 0, 4}, {-1, 0, 0}}, {8, {0, 0, 0}, kRight}}));
  CAPTURE(rate, seconds);
  const Pose guard = afterPatrolling(squareRoute(), 4, rate, seconds);
  CHECK(near(guard.position, position));
  CHECK(near(rotate(guard.rotation, kForward), facing));
}

}  // namespace
}  // namespace worldc::test
