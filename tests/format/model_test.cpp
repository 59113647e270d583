#include "worldc/compiler/tools/summary.h"
#include "worldc/format/model/paths.h"
#include "worldc/format/model/placement.h"
#include "worldc/tests/support/catch.h"

using namespace worldc;

TEST_CASE("paths number siblings of one name, and encode what has a meaning") {
  const std::vector<Entity> entities{
      {.name = "barn"},
      {.name = "crate", .parent = entityAt(0)},
      {.name = "crate", .parent = entityAt(0)},
      {.parent = entityAt(2), .kind = Primitive{Shape::Cone}},
      {.name = "crate"},
      {.name = "a/b[1]#:%"},
  };
  const EntityPaths paths(entities);
  CHECK(paths.path(entityAt(1)) == "/barn/crate");
  CHECK(paths.path(entityAt(3)) == "/barn/crate[2]/conemesh");
  CHECK(paths.path(entityAt(4)) == "/crate");
  CHECK(paths.path(entityAt(5)) == "/a%2Fb%5B1]%23%3A%25");
}

TEST_CASE("a UUID is read in each form that WebVerse takes") {
  const std::string_view form =
      GENERATE("0f0e0d0c-0b0a-4908-8706-050403020100", "0F0E0D0C0B0A49088706050403020100",
               "{0f0e0d0c-0b0a-4908-8706-050403020100}", "(0f0e0d0c-0b0a-4908-8706-050403020100)");
  CHECK(toString(parseUuid(form).value()) == "0f0e0d0c-0b0a-4908-8706-050403020100");
  CHECK_FALSE(parseUuid("{0f0e0d0c0b0a49088706050403020100}"));
  CHECK_FALSE(parseUuid("0f0e0d0c-0b0a-4908-8706-05040302010g"));
  CHECK_FALSE(parseUuid("0f0e0d0c0-b0a-4908-8706-050403020100"));
}

TEST_CASE("terrain heights are bilinear, with rows along Z and the last samples on the edges") {
  const Terrain terrain{
      .length = 20, .width = 10, .heights = {2, 3, Array(std::vector<float>{0, 2, 4, 10, 12, 20})}};
  CHECK(heightAt(terrain, 5, 0) == 1.0);
  CHECK(heightAt(terrain, 0, 5) == 5.0);
  CHECK(heightAt(terrain, 15, 5) == 9.5);
  CHECK(heightAt(terrain, 20, 10) == 20.0);
  CHECK_FALSE(heightAt(terrain, 20.1, 10));
  CHECK(heightAt({.length = 1, .width = 1}, 1, 1) == 0.0);
}

TEST_CASE("a terrain is moved by its parent, but neither turned nor scaled") {
  World world;
  world.entities = {
      {.transform = Pose{.rotation = {0, 1, 0, 0}, .scale = {2, 2, 2}}},
      {.parent = entityAt(0),
       .transform = Pose{.position = {1, 0, 0}, .scale = {9, 9, 9}},
       .kind = Terrain{.length = 5, .width = 3}},
  };
  CHECK(worldMatrices(world.entities)[1] == matrixOf({.position = {-2, 0, 0}}));
  const WorldSummary summary = summarize(*viewOf(world));
  CHECK(summary.depth == 2);
  CHECK(summary.bounds->min == Vec3{-2, 0, 0});
  CHECK(summary.bounds->max == Vec3{3, 0, 3});
}
