#include "worldc/runtime/behaviours/anchors.h"

#include "worldc/tests/runtime/stage.h"
#include "worldc/tests/support/catch.h"

namespace worldc::test {
namespace {

constexpr Pose kUnfitted{{}, kQuarterTurnAboutY, {0.1, 9, 0.2}};

TEST_CASE("a dual anchor takes the shortest turn, and only its Y scale changes") {
  const Vec3 top = GENERATE(Vec3{0, 4, 3}, Vec3{3, -4, 0}, Vec3{0, 5, 0}, Vec3{1e-12, -5, 0});
  const Pose rod = sim::DualAnchor::fitted(kUnfitted, {Vec3{}, top});
  CHECK(rod.position == top / 2);
  CHECK(rod.scale == Vec3{0.1, 5, 0.2});
  CHECK(near(rotate(rod.rotation, kUp), top / 5));
  CHECK(rod.rotation.y == 0);
}

TEST_CASE("straight down is a half turn about X") {
  CHECK(sim::DualAnchor::fitted(kUnfitted, {kUp, Vec3{}}).rotation == Quat{1, 0, 0, 0});
}

TEST_CASE("a triple anchor keeps its right edge, and squares its top edge to it") {
  const Pose panel = sim::TripleAnchor::fitted(kUnfitted, {Vec3{0, 6, 0}, {0, 3, 4}, {0, 1, 4}});
  CHECK(panel.position == Vec3{0, 3.5, 2});
  CHECK(panel.scale == Vec3{5, 2, 0.2});
  CHECK(near(rotate(panel.rotation, kUp), kUp));
  CHECK(near(rotate(panel.rotation, kRight), kForward));
}

TEST_CASE("anchors that coincide or lie in a line leave the rotation") {
  const Vec3 step{0.1, 0.7, 0.3};
  CHECK(sim::DualAnchor::fitted(kUnfitted, {step, step}).rotation == kUnfitted.rotation);
  CHECK(sim::TripleAnchor::fitted(kUnfitted, {step, step * 3, step * 7}).rotation ==
        kUnfitted.rotation);
}

TEST_CASE("anchors are measured in the parent's space") {
  Stage stage;
  const EntityIndex low = stage.add("low", at(1, 0, 0));
  const EntityIndex high = stage.add("high", at(1, 6, 0));
  const EntityIndex rig = stage.add("rig", {{5, 5, 5}, kQuarterTurnAboutZ, {2, 2, 2}});
  stage.add("rod", {}, {behaviour::DualAnchor{low, high}}, rig);
  sim::Simulation simulation(stage.scene());
  simulation.step();

  const Pose rod = poseOf(simulation, "/rig/rod");
  CHECK(near(rod.position, {1, 3, 0}));
  CHECK(near(rod.scale, {2, 6, 2}));
  CHECK(near(rotate(rod.rotation, kUp), kUp));
}

TEST_CASE("rounding on the way through world space is not a direction") {
  sim::Random random(GENERATE(range(0U, 30U)));
  const Vec3 spot{random.between(-3, 3), random.between(-3, 3), random.between(-3, 3)};
  const double size = GENERATE(1.0, 1e-3);
  Stage stage;
  const EntityIndex rig =
      stage.add("rig", {{300.3, 1.1, 2.7}, {0.1, 0.7, 0.1, 0.7}, {size, size, size}});
  const EntityIndex here = stage.add("here", {spot}, {}, rig);
  const EntityIndex above = stage.add("above", {spot + kUp}, {}, rig);
  const EntityIndex arm = stage.add("arm", {spot}, {}, rig);
  const EntityIndex tip = stage.add("tip", {}, {}, arm);
  stage.add("dot", kUnfitted, {behaviour::DualAnchor{here, tip}}, rig);
  stage.add("plumb", kUnfitted, {behaviour::DualAnchor{above, tip}}, rig);
  stage.add("sliver", kUnfitted, {behaviour::TripleAnchor{here, tip, above}}, rig);
  sim::Simulation simulation(stage.scene());
  const auto turn = [&](std::string_view path) {
    return simulation.registry().get<Pose>(entityOf(simulation, path)).rotation;
  };
  const Quat before = turn("/rig/dot");
  simulation.step();

  CHECK(turn("/rig/dot") == before);
  CHECK(turn("/rig/plumb") == Quat{1, 0, 0, 0});
  CHECK(turn("/rig/sliver") == before);
}

}  // namespace
}  // namespace worldc::test
