#include "worldc/runtime/behaviours/spawn_forecast.h"

#include "worldc/tests/runtime/stage.h"
#include "worldc/tests/support/catch.h"

namespace worldc::test {
namespace {

behaviour::Spawn spawnEvery(double seconds, EntityIndex original) {
  return {.original = original, .minInterval = seconds, .maxInterval = seconds};
}

/// Three templates and a live entity, which spawn them, end and nest at random.
Stage randomNursery(sim::Random random) {
  constexpr std::size_t kTemplates = 3;
  const auto behaviours = [&](std::vector<Behaviour> chosen, double spawnChance) {
    if (random.fraction() < spawnChance) {
      behaviour::Spawn rule =
          spawnEvery(random.between(0.02, 1), entityAt(random.next() % kTemplates * 2));
      rule.minInterval *= random.between(0.8, 1);
      rule.limit = random.fraction() < 0.3 ? std::optional<std::uint32_t>(3) : std::nullopt;
      chosen.emplace_back(rule);
    }
    if (random.fraction() < 0.25) {
      chosen.emplace_back(behaviour::Lifetime{random.between(0, 4)});
    }
    return chosen;
  };
  Stage stage;
  for (std::size_t i = 0; i < kTemplates; ++i) {
    const EntityIndex top = stage.add("cell", {}, behaviours({behaviour::Template{}}, 0.4));
    stage.add("bud", {}, behaviours({}, 0.4), top);
  }
  stage.add("seed", {}, behaviours({}, 1));
  return stage;
}

TEST_CASE("a runaway that is foreseen does happen, and most that happen are foreseen") {
  constexpr std::uint64_t kLastTick = 12;
  int happened = 0;
  int foreseen = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    sim::Simulation simulation(randomNursery(sim::Random(seed)).scene(),
                               {.seed = seed, .rate = 3, .limits = {.entities = 25}});
    bool foretold = false;
    try {
      simulation.foreseeRunaway(kLastTick);
    } catch (const sim::RunawaySpawner&) {
      foretold = true;
      ++foreseen;
    }
    try {
      simulation.step(kLastTick);
      CAPTURE(seed);
      CHECK_FALSE(foretold);
    } catch (const sim::RunawaySpawner&) {
      ++happened;
    }
  }
  CHECK(happened > 20);
  CHECK(foreseen > happened / 2);
}

TEST_CASE("a flood and a doubling are foreseen at the default limit, and a steady state is not") {
  Stage stage;
  const EntityIndex drop = stage.add("drop", {}, {behaviour::Template{}});
  const EntityIndex spark = stage.add("spark", {}, {behaviour::Template{}, behaviour::Lifetime{1}});
  stage.add("anvil", {}, {spawnEvery(1e-6, spark)});
  CHECK_NOTHROW(sim::Simulation(stage.scene()).foreseeRunaway(1'000'000));

  stage.add("cloud", {}, {spawnEvery(1e-9, drop)});
  sim::Simulation flood(stage.scene());
  CHECK_NOTHROW(flood.foreseeRunaway(1));
  CHECK_THROWS_WITH(flood.foreseeRunaway(600), ContainsSubstring("by tick 2 the spawner '/cloud'"));

  Stage dish;
  dish.add("cell", {}, {spawnEvery(1, entityAt(0))});
  const sim::Simulation doubling(dish.scene(), {.rate = 1, .limits = {.entities = 1000}});
  CHECK_NOTHROW(doubling.foreseeRunaway(9));
  CHECK_THROWS_AS(doubling.foreseeRunaway(10), sim::RunawaySpawner);
}

TEST_CASE("nothing is foreseen once a program's own system may end the copies") {
  struct Reaper final : sim::System<const sim::SpawnedBy> {};
  Stage stage;
  stage.add("cloud", {}, {spawnEvery(1e-9, stage.add("drop", {}, {behaviour::Template{}}))});
  sim::Simulation simulation(stage.scene());
  CHECK_THROWS_AS(simulation.foreseeRunaway(600), sim::RunawaySpawner);
  simulation.registry().addSystem<Reaper>();
  CHECK_NOTHROW(simulation.foreseeRunaway(600));
}

}  // namespace
}  // namespace worldc::test
