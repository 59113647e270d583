#pragma once

// Many runs of one world, in parallel, with the same output for any number of threads.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "worldc/runtime/experiment/expectation.h"
#include "worldc/runtime/simulation.h"

namespace worldc::sim {

struct SeedRange {
  std::uint64_t first = 0;
  std::uint64_t last = 0;  ///< Included.
};

struct Sweep {
  std::string key;  ///< As in a `Setting`.
  std::vector<std::string> values;
};

/// One of `count` consecutive shares of the runs, whose sizes differ by one at most.
struct Shard {
  std::uint64_t number = 1;  ///< From 1.
  std::uint64_t count = 1;
};

struct TraceOptions {
  std::uint64_t every = 0;  ///< Ticks between rows, beside the first and the last; 0 for none.
  std::vector<PathPattern> select;
};

/// Each seed is run with each combination of the sweeps' values; the last sweep varies fastest.
struct Experiment {
  std::uint64_t ticks = 0;  ///< Counted from the world's start.
  std::uint32_t rate = kDefaultRate;
  SeedRange seeds;
  std::vector<Setting> settings;
  std::vector<Sweep> sweeps;
  Shard shard;
  std::vector<Expectation> expectations;
  TraceOptions trace;
  Limits limits;
};

struct RunResult {
  std::uint64_t seed = 0;
  std::vector<Setting> swept;
  std::uint64_t ticks = 0;
  std::uint64_t entities = 0;
  Digest hash;
  std::vector<Violation> violations;
  std::uint64_t traceRows = 0;
};

/// `seed 3`, and then any swept values.
std::string describeRun(std::uint64_t seed, std::span<const Setting> swept);

/// Each may be left empty.
struct BatchHooks {
  Sink* trace = nullptr;
  /// These two are called on the run's thread. The first may add systems, or restore a snapshot.
  std::function<void(Simulation&)> prepare;
  /// Called before the first tick, and after each.
  std::function<void(const Simulation&)> observe;
  /// Called in the order of the runs, never beside another.
  std::function<void(const RunResult&)> report;
};

class Batch {
 public:
  /// Throws `Failure` if the experiment makes no sense, as when any combination breaks a rule.
  Batch(std::shared_ptr<const Scene> scene, Experiment experiment);

  /// The number of runs in this shard.
  std::uint64_t size() const { return size_; }

  /// If a run throws, as with `RunawaySpawner`, those before it are reported and none after it is.
  void run(unsigned threads, const BatchHooks& hooks) const;

 private:
  std::vector<Setting> combination(std::uint64_t number) const;
  Overrides overridesFor(std::span<const Setting> swept) const;
  RunResult runOne(std::uint64_t number, Sink* trace, const BatchHooks& hooks) const;
  void simulate(Simulation& simulation, Sink* trace, const BatchHooks& hooks,
                RunResult& result) const;

  std::shared_ptr<const Scene> scene_;
  Experiment experiment_;
  std::optional<SettingsReader> settingsReader_;
  std::uint64_t combinations_ = 1;
  std::uint64_t first_ = 0;
  std::uint64_t size_ = 0;
};

}  // namespace worldc::sim
