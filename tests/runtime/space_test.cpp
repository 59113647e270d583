#include "worldc/runtime/space.h"

#include "worldc/tests/runtime/stage.h"
#include "worldc/tests/support/catch.h"

namespace worldc::test {
namespace {

TEST_CASE("a child is scaled, turned and moved by each ancestor") {
  Stage stage;
  const EntityIndex barn = stage.add("barn", {{10, 0, 0}, kQuarterTurnAboutY, {2, 2, 2}});
  const EntityIndex shelf = stage.add("shelf", at(0, 1, 3), {}, barn);
  stage.add("jar", {.position = {1, 0, 0}, .scale = {1, 3, 1}}, {}, shelf);

  const Pose jar = poseOf(sim::Simulation(stage.scene()), "/barn/shelf/jar");
  CHECK(near(jar.position, {16, 2, -2}));
  CHECK(near(rotate(jar.rotation, kForward), kRight));
  CHECK(jar.scale == Vec3{2, 6, 2});
}

TEST_CASE("an uneven scale stretches a turned child along the parent's axes") {
  Stage stage;
  const EntityIndex wide = stage.add("wide", {.scale = {5, 1, 1}});
  stage.add("turned", {.rotation = kQuarterTurnAboutZ}, {}, wide);
  CHECK(near(poseOf(sim::Simulation(stage.scene()), "/wide/turned").scale, {1, 5, 1}));
}

TEST_CASE("a flattened space has no way back from the world") {
  const sim::Space space{.x = {0, 0, -2}, .z = {4, 0, 0}, .origin = {1, 1, 1}};
  CHECK(space.fromWorld(space.toWorld({1, 2, 3})) == Vec3{1, 2, 3});
  CHECK_FALSE(sim::Space{.y = {}}.fromWorld({1, 2, 3}));
}

}  // namespace
}  // namespace worldc::test
