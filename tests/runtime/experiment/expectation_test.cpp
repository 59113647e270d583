#include "worldc/runtime/experiment/expectation.h"

#include "worldc/tests/runtime/stage.h"
#include "worldc/tests/support/catch.h"

namespace worldc::test {
namespace {

TEST_CASE("a pattern matches whole names, from any level unless it starts with a slash") {
  const auto [pattern, path, matches] = GENERATE(table<std::string, std::string, bool>({
      {"crate", "/barn/crate", true},
      {"crate", "/barn/bigcrate", false},
      {"crate", "/crate/lid", false},
      {"/crate", "/barn/crate", false},
      {"crate[2]", "/barn/crate[2]", true},
      {"drop#*", "/sky/drop#12", true},
      {"drop#*", "/drop#12/tail", false},
      {"/barn/**", "/barn/shelf/jar", true},
      {"/*", "/barn/crate", false},
      {"caf?", "/café", true},
      {"a?b", "/a/b", false},
  }));
  CAPTURE(pattern, path);
  CHECK(sim::PathPattern(pattern).matches(path) == matches);
}

TEST_CASE("an expectation says what it found instead") {
  const auto [text, found] = GENERATE(table<std::string, std::string>({
      {"count(*) == 2", ""},
      {"count(*)<2", "the count is 2"},
      {"count(a) != 1", "the count is 1"},
      {"distance(a, b) in 4..5", ""},
      {"distance(a, b) >= 5", ""},
      {"distance(a, b) > 5", "the distance is 5"},
      {"distance(a, *) <= 9", "'*' matches 2 entities, not 1"},
      {"position(*) in -1,0,0..3,4,0", ""},
      {"position(*) in 0,0,0..3,3.5,0", "/b is at 3,4,0"},
      {"position(c) in 0,0,0..1,1,1", "no entity matches"},
  }));
  CAPTURE(text);
  Stage stage;
  stage.add("a", {});
  stage.add("b", at(3, 4, 0));
  const sim::Simulation simulation(stage.scene());
  sim::Expectation expectation(text, sim::When::AtEnd);
  CHECK_FALSE(expectation.check(simulation.registry(), 0, false));
  CHECK(expectation.check(simulation.registry(), 1, true).value_or(sim::Violation{}).found ==
        found);
}

TEST_CASE("a malformed expectation is refused") {
  const char* text = GENERATE("", "count", "count() > 1", "count(a)", "count(a) =< 1",
                              "count)a( > 1", "count(a) in 2..1", "distance(a) < 1",
                              "position(a) < 1", "position(a) in 1,1,1..0,0,0", "speed(a) < 1");
  CHECK_THROWS_AS(sim::Expectation(text, sim::When::AtEnd), Failure);
}

}  // namespace
}  // namespace worldc::test
