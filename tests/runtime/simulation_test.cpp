#include "worldc/runtime/simulation.h"

#include <algorithm>
#include <array>

#include "worldc/tests/runtime/stage.h"
#include "worldc/tests/support/catch.h"

namespace worldc::test {
namespace {

/// Worlds made of the numbers that break arithmetic.
class HostileWorlds {
 public:
  explicit HostileWorlds(std::uint64_t seed) : random_(seed) {}

  std::shared_ptr<const sim::Scene> make() {
    Stage stage;
    for (std::size_t i = 0; i < kSize; ++i) {
      const Quat turn = normalized({number(), number(), number(), number()});
      stage.add(
          "part", {point(), turn, chance() ? Vec3{1, 1, 1} : point()}, {},
          i % kFamily != 0 && (i % kFamily == 1 || chance()) ? entityAt(i - 1) : EntityIndex::None);
    }
    for (std::size_t i = 0; i < kSize; ++i) {
      stage.world.entities[i].behaviours = behavioursOf(i);
    }
    return stage.scene();
  }

 private:
  static constexpr std::size_t kFamily = 3;
  static constexpr std::size_t kSize = 4 * kFamily;

  bool chance() { return random_.fraction() < 0.5; }
  double size() {
    constexpr std::array kSizes{0.0, 0.0, 1.0, 1.0, 0.3, 7.0, 5e-324, 1e-170, 1e160, 1.7e308};
    return kSizes[random_.next() % kSizes.size()];
  }
  double number() { return chance() ? size() : -size(); }
  Vec3 point() { return {number(), number(), number()}; }
  EntityIndex stranger(std::size_t to) {
    return entityAt((to / kFamily * kFamily + kFamily + random_.next() % (kSize - kFamily)) %
                    kSize);
  }

  std::vector<Behaviour> behavioursOf(std::size_t i) {
    const auto [least, most] = std::minmax({size(), size()});
    std::vector<Behaviour> all{
        behaviour::Falling{size(), number(), {chance(), number()}},
        behaviour::Patrol{{point(), point()}, size()},
        behaviour::Follow{stranger(i), least, most},
        behaviour::DualAnchor{stranger(i), stranger(i)},
        behaviour::TripleAnchor{stranger(i), stranger(i), stranger(i)},
        behaviour::Spawn{stranger(i), 3, 5, Vec3{} - Vec3{most, most, 0}, {most, least, 0}, {}, 1},
        behaviour::Lifetime{size() + 4}};
    std::erase_if(all, [&](const Behaviour& /*any*/) { return random_.fraction() < 0.6; });
    return all;
  }

  sim::Random random_;
};

TEST_CASE("no input gives NaN") {
  const auto seed = GENERATE(range(0U, 100U));
  CAPTURE(seed);
  sim::Simulation simulation(HostileWorlds(seed).make(), {.seed = seed, .rate = 1});
  bool finite = true;
  for (int tick = 0; tick < 6; ++tick) {
    simulation.step();
    simulation.registry().each([&](const Pose& pose, sim::EntityId entity) {
      finite = finite && sim::isFinite(pose) &&
               sim::isFinite(sim::worldPose(simulation.registry(), entity));
    });
  }
  CHECK(finite);
}

TEST_CASE("the hash follows the state, and the seed only through it") {
  const auto hashOf = [](const Stage& stage, std::uint64_t seed) {
    sim::Simulation simulation(stage.scene(), {.seed = seed});
    simulation.step(30);
    return simulation.hash();
  };
  CHECK(hashOf(busyStage(), 1) == hashOf(busyStage(), 1));
  CHECK(hashOf(busyStage(), 1) != hashOf(busyStage(), 2));

  const auto rockAt = [](double x) {
    Stage stage;
    stage.add("rock", at(x, 0, 0));
    return stage;
  };
  CHECK(hashOf(rockAt(0.0), 1) == hashOf(rockAt(-0.0), 2));
  CHECK(hashOf(rockAt(0.0), 1) != hashOf(rockAt(5e-324), 1));
}

TEST_CASE("what is due happens in the first tick that ends at or after it") {
  const sim::Clock clock{.rate = 60};
  CHECK(clock.tickAt(sim::nanosecondsIn(0.1) * 3) == 18);
  CHECK(clock.tickAt(sim::nanosecondsIn(0.3) + 1) == 19);
  CHECK(clock.tickAt(0) == 0);
  CHECK(sim::nanosecondsIn(1e300) == sim::kEndOfTime);
  CHECK(sim::Clock{sim::kHighestRate, sim::kEndOfTime - 1}.now() == sim::kEndOfTime - 1);
}

TEST_CASE("a world whose behaviours break the rules is refused") {
  Stage stage;
  stage.add("guard", {}, {behaviour::Patrol{}});
  CHECK_THROWS_WITH(stage.scene(), "cannot run the patrol of '/guard': route is empty");
}

TEST_CASE("a duration of whole ticks ends with the last of them") {
  const std::uint32_t rate = GENERATE(3U, 7U, 60U, 144U);
  for (std::uint64_t tick = 0; tick < 300; ++tick) {
    const sim::Clock clock{rate, tick};
    REQUIRE(sim::nanosecondsIn(static_cast<double>(tick) / rate) == clock.now());
    REQUIRE(clock.tickAt(clock.now()) == tick);
    REQUIRE(clock.tickAt(clock.now() + 1) == tick + 1);
  }
}

TEST_CASE("copies within a copy find its part while that lives, resumed or not") {
  using namespace behaviour;
  Stage stage;
  const EntityIndex hive = stage.add("hive", {}, {Template{}});
  const EntityIndex queen = stage.add("queen", at(3, 0, 0), {Lifetime{.seconds = 3.5}}, hive);
  const EntityIndex bee = stage.add("bee", {}, {Follow{queen, 0, 0}, Template{}}, hive);
  stage.add("cell", {}, {Spawn{.original = bee, .minInterval = 1, .maxInterval = 1}}, hive);
  stage.add("keeper", {}, {Spawn{.original = hive, .minInterval = 1, .maxInterval = 1}});
  sim::Simulation unbroken(stage.scene(), {.rate = 2});
  unbroken.step(8);
  for (const std::string copy : {"/hive#1", "/hive#2"}) {
    CHECK(near(poseOf(unbroken, copy + "/bee#1").position,
               poseOf(unbroken, copy + "/queen").position));
  }
  unbroken.step(3);
  sim::Simulation resumed(stage.scene(), {.rate = 2});
  resumed.restore(unbroken.snapshot());
  unbroken.step(9);
  resumed.step(9);
  CHECK(resumed.hash() == unbroken.hash());
}

}  // namespace
}  // namespace worldc::test
