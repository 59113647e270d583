#include "worldc/runtime/behaviours/falling.h"

#include "worldc/tests/runtime/stage.h"
#include "worldc/tests/support/catch.h"

namespace worldc::test {
namespace {

void addTerrain(Stage& stage, const Pose& pose, std::vector<float> corners,
                std::vector<Behaviour> behaviours = {}) {
  stage.add("ground", pose, std::move(behaviours));
  stage.world.entities.back().kind = Terrain{
      .length = 10, .width = 10, .height = 10, .heights = {2, 2, Array(std::move(corners))}};
}

constexpr behaviour::Falling kOntoTerrain{.floor = {.terrain = true}};

TEST_CASE("falling gains speed before it moves, and rests exactly on the floor") {
  Stage stage;
  stage.add("stone", at(1, 100, 2), {behaviour::Falling{0, 10, {.height = 0.1}}});
  stage.add("mole", at(0, -1, 0), {behaviour::Falling{}});
  sim::Simulation simulation(stage.scene(), {.rate = 10});

  simulation.step(20);
  CHECK(near(poseOf(simulation, "/stone").position, {1, 100 - 0.1 * (20 * 21) / 2, 2}));
  simulation.step(100);
  CHECK(poseOf(simulation, "/stone").position == Vec3{1, 0.1, 2});
  CHECK(poseOf(simulation, "/mole").position.y == -1);
}

TEST_CASE("falling is straight down in the world, however the parent lies") {
  Stage stage;
  const EntityIndex crane = stage.add("crane", {{0, 0.1, 0}, kQuarterTurnAboutZ, {2, 3, 4}});
  stage.add("load", at(10, 1, 0), {behaviour::Falling{}}, crane);
  sim::Simulation simulation(stage.scene());

  simulation.step(60);
  CHECK(near(poseOf(simulation, "/crane/load").position, {-3, 10.1, 0}));
  simulation.step(120);
  CHECK(near(poseOf(simulation, "/crane/load").position, {-3, 0, 0}));
}

TEST_CASE("a falling child moves after its falling ancestors") {
  Stage stage;
  const EntityIndex shaft = stage.add("shaft", {});
  const EntityIndex lift =
      stage.add("lift", at(0, 8, 0), {behaviour::Falling{1}, behaviour::Lifetime{9}}, shaft);
  stage.add("rider", at(0, 4, 0), {behaviour::Falling{8, 0, {.height = 10}}}, lift);
  sim::Simulation simulation(stage.scene(), {.rate = 1});
  simulation.step();
  CHECK(poseOf(simulation, "/shaft/lift/rider").position.y == 10);
}

TEST_CASE("the floor is the highest terrain under the entity, or 0 beside them all") {
  Stage stage;
  addTerrain(stage, at(100, 1, 0), {0, 2, 4, 6});
  addTerrain(stage, at(104, 8, 0), {0, 0, 0, 0});
  stage.add("above", at(105, 20, 2.5), {kOntoTerrain});
  stage.add("between", at(105, 7, 2.5), {kOntoTerrain});
  stage.add("buried", at(105, 2, 2.5), {kOntoTerrain});
  stage.add("beside", at(99, 20, 2.5), {kOntoTerrain});
  sim::Simulation simulation(stage.scene());
  simulation.step(300);

  CHECK(poseOf(simulation, "/above").position.y == 8);
  CHECK(poseOf(simulation, "/between").position.y == 3);
  CHECK(poseOf(simulation, "/buried").position.y == 2);
  CHECK(poseOf(simulation, "/beside").position.y == 0);
}

TEST_CASE("a falling terrain is not its own floor, and moves before what lands on it") {
  Stage stage;
  stage.add("box", at(5, 6, 5), {kOntoTerrain});
  addTerrain(stage, at(0, 5, 0), {0, 0, 0, 0}, {behaviour::Falling{1, 0, {.terrain = true}}});
  sim::Simulation simulation(stage.scene(), {.rate = 1});
  simulation.step();
  CHECK(poseOf(simulation, "/ground").position.y == 4);
  CHECK(poseOf(simulation, "/box").position.y == 4);
}

TEST_CASE("under a turned and scaled parent, falling comes to rest and never below the floor") {
  const double step = GENERATE(range(0, 40));
  Stage stage;
  const EntityIndex crane = stage.add("crane", {{1, 0.3, 2}, {0.1, 0.7, 0.1, 0.7}, {1.5, 1, 0.75}});
  stage.add("load", at(0.37 * step, 5 + step, 0.11 * step),
            {behaviour::Falling{.floor = {.height = 0.1}}}, crane);
  sim::Simulation simulation(stage.scene(), {.rate = 10});
  simulation.step(100);
  const Vec3 rest = poseOf(simulation, "/crane/load").position;
  CHECK(rest.y >= 0.1);
  CHECK(rest.y < 0.1 + 1e-12);
  simulation.step();
  CHECK(poseOf(simulation, "/crane/load").position == rest);
}

}  // namespace
}  // namespace worldc::test
