// Times whole levels beside an EnTT program, on two threads, and with expectations and measures.
// The contestants take turns, so that a busy machine slows them alike.
//
// usage: level_bench WORLD...    Costs are also given as multiples of the first world's.

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <vector>

#include <fmt/core.h>

#include "worldc/runtime/experiment/expectation.h"
#include "worldc/runtime/experiment/measure.h"
#include "worldc/tests/bench/runtime/entt_level.h"

namespace {

using namespace worldc;
using namespace worldc::sim;

/// By then, spawners have as many copies alive as they ever will.
constexpr int kWarmUpTicks = 360;
constexpr int kTicksPerTurn = 10;
constexpr int kTurns = 31;

/// The median of each one's turns.
std::vector<double> secondsPerTick(const std::vector<std::function<void()>>& contestants) {
  std::vector<std::vector<double>> turns(contestants.size());
  for (int turn = -kWarmUpTicks / kTicksPerTurn; turn < kTurns; ++turn) {
    for (std::size_t i = 0; i < contestants.size(); ++i) {
      const auto start = std::chrono::steady_clock::now();
      for (int tick = 0; tick < kTicksPerTurn; ++tick) {
        contestants[i]();
      }
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
      if (turn >= 0) {
        turns[i].push_back(taken.count() / kTicksPerTurn);
      }
    }
  }
  std::vector<double> medians;
  for (std::vector<double>& seconds : turns) {
    std::ranges::sort(seconds);
    medians.push_back(seconds[seconds.size() / 2]);
  }
  return medians;
}

/// Returns the seconds for each entity and tick.
double race(const std::filesystem::path& world, double yardstick) {
  const auto scene = openScene(world);
  Simulation alone(scene);
  Simulation shared(scene, {.threads = 2});
  Simulation watched(scene);
  bench::EnttLevel peer(alone);
  std::vector<Expectation> tests{
      {"count(drop#*) <= 1e9", When::EveryTick},
      {"position(place1/**) in -1e9,-1e9,-1e9..1e9,1e9,1e9", When::EveryTick}};
  std::vector<Measure> measures{Measure("drops=max(count(drop#*))"),
                                Measure("height=mean(y(place2/**))")};
  const auto stepAndTest = [&] {
    watched.step();
    for (Measure& measure : measures) {
      measure.observe(watched.registry(), watched.clock(), false);
    }
    for (Expectation& test : tests) {
      test.check(watched.registry(), watched.clock().tick, false);
    }
  };
  const std::vector<double> seconds = secondsPerTick(
      {[&] { alone.step(); }, [&] { peer.step(); }, [&] { shared.step(); }, stepAndTest});
  if (!peer.equals(alone) || shared.hash() != alone.hash()) {
    throw Failure(fmt::format("the contestants ended {} in different states", world.string()));
  }
  const double cost = seconds[0] / static_cast<double>(alone.registry().size());
  fmt::print("{:10} {:8.0f} {:10.2f} {:9.1f} {:10.2f} {:12.2f} {:11.2f}\n", world.stem().string(),
             1 / seconds[0], cost * 1e9, yardstick > 0 ? cost / yardstick : 1,
             seconds[1] / seconds[0], seconds[0] / seconds[2], seconds[3] / seconds[0]);
  return cost;
}

}  // namespace

int main(int argc, char** argv) try {
  fmt::print("{:10} {:>8} {:>10} {:>9} {:>10} {:>12} {:>11}\n", "level", "ticks/s", "ns/entity",
             "vs first", "over EnTT", "two threads", "with tests");
  double yardstick = 0;
  for (const char* world : std::span(argv + 1, argv + argc)) {
    const double cost = race(world, yardstick);
    yardstick = yardstick > 0 ? yardstick : cost;
  }
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return EXIT_FAILURE;
}
