#include "worldc/runtime/state/snapshot.h"

#include "worldc/tests/runtime/stage.h"
#include "worldc/tests/support/catch.h"

namespace worldc::test {
namespace {

sim::Snapshot snapshotAfter(const std::shared_ptr<const sim::Scene>& scene, std::uint64_t ticks) {
  sim::Simulation simulation(scene, {.seed = 5, .rate = 20});
  simulation.step(ticks);
  return simulation.snapshot();
}

TEST_CASE("a resumed run ends in the same hash as an unbroken one") {
  const auto scene = busyStage().scene();
  const auto stop = GENERATE(0U, 1U, 13U, 37U);
  sim::Simulation unbroken(
      scene, {.seed = 9,
              .rate = 24,
              .overrides = sim::SettingsReader(*scene).read({{"drop:falling.speed", "3"}})});
  unbroken.step(stop);
  const sim::Snapshot snapshot = sim::unpackSnapshot(sim::packSnapshot(unbroken.snapshot()), "s");

  sim::Simulation resumed(scene, sim::optionsOf(snapshot, *scene));
  resumed.restore(snapshot);
  CHECK(resumed.hash() == unbroken.hash());
  unbroken.step(40);
  resumed.step(40);
  CHECK(resumed.hash() == unbroken.hash());
}

TEST_CASE("a program's own component is state once it persists") {
  const auto scene = busyStage().scene();
  sim::Simulation first(scene);
  const sim::EntityId guard = entityOf(first, "/guard");
  const Digest bare = first.hash();
  first.registry().add(guard, sim::Random(3));
  CHECK(first.hash() == bare);
  first.persist<sim::Random>("luck");
  CHECK(first.hash() != bare);

  sim::Simulation second(scene);
  second.persist<sim::Random>("luck");
  second.restore(first.snapshot());
  CHECK(second.registry().get<sim::Random>(guard) == sim::Random(3));
  CHECK_THROWS_WITH(sim::Simulation(scene).restore(first.snapshot()),
                    ContainsSubstring("unknown component 'luck'"));
}

TEST_CASE("a snapshot is refused for another world, or from a newer simulation") {
  sim::Snapshot snapshot = snapshotAfter(busyStage().scene(), 3);
  CHECK_THROWS_WITH(sim::optionsOf(snapshot, *Stage().scene()), ContainsSubstring("another world"));
  snapshot.simulationVersion = sim::kSimulationVersion + 1;
  CHECK_THROWS_WITH(sim::unpackSnapshot(sim::packSnapshot(snapshot), "s"),
                    ContainsSubstring("simulation version"));
}

TEST_CASE("a snapshot that is cut short or has a flipped bit is refused") {
  const std::string bytes = sim::packSnapshot(snapshotAfter(Stage().scene(), 3));
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string flipped = bytes;
    flipped[i] = static_cast<char>(flipped[i] ^ (1 << i % 8));
    CHECK_THROWS_AS(sim::unpackSnapshot(flipped, "s"), Failure);
    CHECK_THROWS_AS(sim::unpackSnapshot(bytes.substr(0, i), "s"), Failure);
  }
}

TEST_CASE("damage that the checksum does not catch is refused or runs, and never crashes") {
  const auto scene = busyStage().scene();
  const sim::Snapshot whole = snapshotAfter(scene, 9);
  sim::Random random(1);
  int refused = 0;
  constexpr int kTrials = 200;
  for (int trial = 0; trial < kTrials; ++trial) {
    sim::Snapshot damaged = whole;
    for (int i = 0; i < 3; ++i) {
      damaged.state[random.next() % damaged.state.size()] = static_cast<char>(random.next());
    }
    sim::Simulation simulation(scene, {.seed = 5, .rate = 20, .limits = {.entities = 100}});
    try {
      simulation.restore(damaged);
      simulation.step(3);
    } catch (const Failure&) {
      ++refused;
    }
  }
  CHECK(refused > 0);
  CHECK(refused < kTrials);
}

}  // namespace
}  // namespace worldc::test
