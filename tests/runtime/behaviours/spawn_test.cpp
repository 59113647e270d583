#include "worldc/runtime/behaviours/spawn.h"

#include "worldc/tests/runtime/stage.h"
#include "worldc/tests/support/catch.h"

namespace worldc::test {
namespace {

behaviour::Spawn everySoOften(EntityIndex original, double seconds) {
  return {.original = original,
          .minInterval = seconds,
          .maxInterval = seconds,
          .lockRotation = {true, true, true}};
}

bool lives(const sim::Simulation& simulation, std::string_view path) {
  return entityOf(simulation, path) != sim::EntityId::None;
}

TEST_CASE("three waits of 0.1 s end on time, and a lifetime takes the children too") {
  Stage stage;
  const EntityIndex drop =
      stage.add("drop", {.scale = {2, 2, 2}}, {behaviour::Template{}, behaviour::Lifetime{0.1}});
  stage.add("glint", {}, {}, drop);
  const EntityIndex sky = stage.add("sky", {});
  stage.add("cloud", {{3, 20, 0}, kQuarterTurnAboutY, {9, 9, 9}}, {everySoOften(drop, 0.1)}, sky);
  sim::Simulation simulation(stage.scene());

  simulation.step(17);
  CHECK(lives(simulation, "/sky/drop#2/glint"));
  CHECK_FALSE(lives(simulation, "/sky/drop#3"));
  simulation.step();
  CHECK(simulation.registry().size() == 4);
  CHECK(simulation.registry().get<Pose>(entityOf(simulation, "/sky/drop#3")) ==
        Pose{{3, 20, 0}, kQuarterTurnAboutY, {2, 2, 2}});
}

TEST_CASE("one tick may spawn several, up to the limit") {
  const auto [limit, copies] = GENERATE(table<std::uint32_t, unsigned>({{99, 40}, {7, 7}, {0, 0}}));
  Stage stage;
  behaviour::Spawn rule = everySoOften(stage.add("drop", {}, {behaviour::Template{}}), 0.025);
  rule.limit = limit;
  stage.add("cloud", {}, {rule});
  sim::Simulation simulation(stage.scene(), {.rate = 1});
  simulation.step();
  CHECK(simulation.registry().size() == 1 + copies);
}

TEST_CASE("copies lie in the extent, and turn only about the axes that are free") {
  Stage stage;
  behaviour::Spawn rule = everySoOften(stage.add("tree", {}, {behaviour::Template{}}), 0.001);
  rule.extentMin = {-1, 0, 2};
  rule.extentMax = {1, 0, 4};
  rule.lockRotation.y = false;
  stage.add("forest", at(10, 0, 0), {rule});
  sim::Simulation simulation(stage.scene(), {.rate = 1});
  simulation.step();

  Vec3 meanPosition;
  Vec3 meanFacing;
  bool allSound = true;
  simulation.registry().each([&](const Pose& pose, sim::SpawnedBy) {
    const Vec3 offset = pose.position - Vec3{10, 0, 3};
    allSound = allSound && std::abs(offset.x) <= 1 && offset.y == 0 && std::abs(offset.z) <= 1 &&
               near(rotate(pose.rotation, kUp), kUp);
    meanPosition = meanPosition + offset / 1000;
    meanFacing = meanFacing + rotate(pose.rotation, kForward) / 1000;
  });
  CHECK(simulation.registry().size() == 1001);
  CHECK(allSound);
  CHECK(length(meanPosition) < 0.1);
  CHECK(length(meanFacing) < 0.1);
}

TEST_CASE("spawners of one template share its numbers, in the order of their times") {
  Stage stage;
  const EntityIndex drop = stage.add("drop", {}, {behaviour::Template{}});
  stage.add("slow", at(1, 0, 0), {everySoOften(drop, 0.9)});
  stage.add("fast", at(2, 0, 0), {everySoOften(drop, 0.4)});
  sim::Simulation simulation(stage.scene(), {.rate = 1});
  simulation.step();
  CHECK(poseOf(simulation, "/drop#2").position.x == 2);
  CHECK(poseOf(simulation, "/drop#3").position.x == 1);
}

TEST_CASE("a reference into a template means the part of each copy, from nested ones too") {
  Stage stage;
  const EntityIndex hive = stage.add("hive", {}, {behaviour::Template{}});
  const EntityIndex queen = stage.add("queen", at(0, 1, 0), {}, hive);
  stage.add("drone", at(9, 9, 9), {behaviour::Follow{queen}}, hive);
  const EntityIndex bee =
      stage.add("bee", {}, {behaviour::Follow{queen}, behaviour::Template{}}, hive);
  stage.add("cell", at(5, 5, 5), {everySoOften(bee, 1)}, hive);
  stage.add("keeper", {}, {behaviour::Patrol{{{100, 0, 0}}, 1}, everySoOften(hive, 1)});
  sim::Simulation simulation(stage.scene(), {.rate = 1});
  simulation.step(4);

  CHECK(near(poseOf(simulation, "/hive#1/drone").position, {1, 1, 0}));
  CHECK(near(poseOf(simulation, "/hive#2/drone").position, {2, 1, 0}));
  CHECK(near(poseOf(simulation, "/hive#2/bee#1").position, {2, 1, 0}));
  CHECK_FALSE(lives(simulation, "/hive#1/bee"));
}

TEST_CASE("a callback can take the template's place, and let a turn pass") {
  sim::Simulation simulation(Stage().scene(), {.rate = 1});
  int turns = 0;
  const auto everyOther = [&](sim::Registry& registry, sim::Random& /*random*/) {
    return ++turns % 2 == 0 ? registry.create(Pose{.scale = {3, 3, 3}}) : sim::EntityId::None;
  };
  simulation.registry().create(at(1, 2, 3), sim::Spawner{everySoOften(EntityIndex::None, 1)},
                               sim::SpawnCallback{"ball", everyOther});
  simulation.step(5);
  CHECK(simulation.registry().size() == 3);
  CHECK(poseOf(simulation, "/ball#2") == Pose{{1, 2, 3}, {}, {3, 3, 3}});
}

TEST_CASE("a spawner that outruns a limit is stopped") {
  Stage stage;
  const EntityIndex cell = stage.add("cell", {}, {behaviour::Template{}});
  stage.add("bud", {}, {everySoOften(cell, 1)}, cell);
  stage.add("seed", {}, {everySoOften(cell, 1)});

  sim::Simulation crowded(stage.scene(), {.rate = 1, .limits = {.entities = 6}});
  CHECK_THROWS_WITH(crowded.step(9), ContainsSubstring("at tick 2 the spawner '/cell#1/bud' passed "
                                                       "the limit of 6 entities"));
  sim::Simulation deep(stage.scene(), {.rate = 1, .limits = {.depth = 4}});
  CHECK_THROWS_WITH(deep.step(9), ContainsSubstring("--max-depth"));
}

TEST_CASE("adding a spawner leaves the copies of the others as they were") {
  const auto seed = GENERATE(range(0U, 8U));
  const Stage before = busyStage();
  // First in the document, so that every index, rank and handle shifts.
  Stage after;
  const EntityIndex spark =
      after.add("spark", {}, {behaviour::Template{}, behaviour::Lifetime{0.2}});
  after.add("anvil", {},
            {behaviour::Spawn{.original = spark, .minInterval = 0.01, .maxInterval = 0.1}});
  addBusyCast(after);
  sim::Simulation alone(before.scene(), {.seed = seed, .rate = 20});
  sim::Simulation joined(after.scene(), {.seed = seed, .rate = 20});

  for (int round = 0; round < 4; ++round) {
    alone.step(10);
    joined.step(10);
    alone.registry().each([&](sim::EntityId entity) {
      const std::string path = sim::pathOf(alone.registry(), entity);
      CAPTURE(seed, path);
      REQUIRE(sim::worldPose(alone.registry(), entity) == poseOf(joined, path));
    });
    CHECK(joined.registry().size() > alone.registry().size() + 1);
  }
}

TEST_CASE("a spawner with no template does not hold up a run, however short its interval") {
  Stage stage;
  stage.add("well", {}, {});
  sim::Simulation simulation(stage.scene(), {.rate = 1});
  const sim::EntityId well = entityOf(simulation, "/well");
  simulation.registry().add(well, sim::Spawner{.rule = {.minInterval = 1e-9, .maxInterval = 1e-9}});
  simulation.step(1000);
  CHECK(simulation.registry().get<sim::Spawner>(well).due > simulation.clock().now());
}

}  // namespace
}  // namespace worldc::test
