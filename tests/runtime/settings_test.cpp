#include "worldc/runtime/settings.h"

#include "worldc/tests/runtime/stage.h"
#include "worldc/tests/support/catch.h"

namespace worldc::test {
namespace {

TEST_CASE("a setting gives the state that authoring the value gives") {
  Stage edited = busyStage();
  std::get<behaviour::Patrol>(edited.world.entities[0].behaviours[0]).speed = 7;
  std::get<behaviour::Follow>(edited.world.entities[6].behaviours[0]) = {entityAt(2), 4, 5};
  sim::Simulation authored(edited.scene());

  const auto scene = busyStage().scene();
  sim::Simulation changed(scene, {.overrides = sim::SettingsReader(*scene).read({
                                      {"guard:patrol.speed", "7"},
                                      {"/drop/tail:follow.min-distance", "4"},
                                      {"tail:follow.max-distance", "5"},
                                      {"drop/tail:follow.target", "post"},
                                  })});
  authored.step(40);
  changed.step(40);
  CHECK(authored.hash() == changed.hash());
}

TEST_CASE("a bad setting is refused with its reason") {
  const auto [key, value, reason] = GENERATE(table<std::string, std::string, std::string>({
      {"guard.speed", "1", "a key is ENTITY:BEHAVIOUR.ATTRIBUTE"},
      {"gaurd:patrol.speed", "1", "did you mean 'guard'?"},
      {"guard:follow.target", "dog", "'/guard' has no behaviour 'follow'; choose patrol"},
      {"guard:patrol.sped", "1", "did you mean 'speed'?"},
      {"guard:patrol.speed", "fast", "speed 'fast' is not a finite number"},
      {"guard:patrol.speed", "-1", "speed '-1' is negative"},
      {"dog:follow.min-distance", "3", "min-distance '3' is above max-distance '2'"},
      {"dog:follow.target", "tail", "'/drop/tail' is never live"},
  }));
  const auto scene = busyStage().scene();
  CHECK_THROWS_WITH(sim::SettingsReader(*scene).read({{key, value}}), ContainsSubstring(reason));
}

}  // namespace
}  // namespace worldc::test
