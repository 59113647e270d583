#include "worldc/format/behaviours/references.h"

#include "worldc/tests/runtime/stage.h"
#include "worldc/tests/support/catch.h"

namespace worldc::test {
namespace {

Stage twoHands() {
  Stage stage;
  for (const char* side : {"left", "right"}) {
    const EntityIndex hand = stage.add(side, {});
    stage.add("tip", {}, {}, stage.add("finger", {}, {}, hand));
    stage.add("ring", {}, {}, hand);
    stage.add("ring", {}, {}, hand);
  }
  stage.add("a/b", {});
  stage.world.entities.back().id = *parseUuid("00000000-0000-4000-8000-000000000001");
  return stage;
}

TEST_CASE("a reference is sought below its entity, then below each ancestor, then everywhere") {
  const auto [reference, from, expected] = GENERATE(table<std::string, int, std::string>({
      {"tip", 0, "/left/finger/tip"},
      {"tip", 8, "/right/finger/tip"},
      {"tip", 10, "/left/finger/tip/right/finger/tip"},
      {"left/tip", 8, "/left/finger/tip"},
      {"/left/tip", 8, ""},
      {"/left/ring", 8, "/left/ring"},
      {"ring[2]", 6, "/right/ring[2]"},
      {"ring[1]", 6, "/right/ring"},
      {"tip/left", 0, ""},
      {"a%2Fb", 0, "/a%2Fb"},
      {" 00000000-0000-4000-8000-000000000001 ", 0, "/a%2Fb"},
      {"", 0, ""},
  }));
  CAPTURE(reference, from);
  const Stage stage = twoHands();
  const behaviour::Outline outline(stage.world.entities);
  std::string found;
  for (const EntityIndex match :
       behaviour::ReferenceFinder(outline).find(reference, static_cast<EntityIndex>(from))) {
    found += outline.paths().path(match);
  }
  CHECK(found == expected);
}

TEST_CASE("a reference to nothing gets a suggestion") {
  const Stage stage = twoHands();
  const behaviour::Outline outline(stage.world.entities);
  const behaviour::ReferenceFinder finder(outline);
  CHECK(finder.explain("rihgt/tip", {}).help == "did you mean 'right/tip'?");
  CHECK(finder.explain("/finger", {}).help == "did you mean '/left/finger'?");
}

}  // namespace
}  // namespace worldc::test
