#pragma once

// Many runs of one world, in parallel, with the same output for any number of threads.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "worldc/runtime/experiment/expectation.h"
#include "worldc/runtime/experiment/measure.h"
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

/// Settings that vary together, a row at a time.
struct SettingsTable {
  struct Row {
    std::vector<std::string> values;    ///< One for each key. An empty one changes nothing.
    std::optional<std::uint64_t> seed;  ///< Instead of the experiment's.
  };

  std::vector<std::string> keys;
  std::vector<Row> rows;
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

/// Each seed is run with each row of the table, if there is one, and each combination of the
/// sweeps' values; the last sweep varies fastest.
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
  SettingsTable table;
  std::vector<Measure> measures;
  std::optional<Predicate> until;  ///< A run ends with the first tick at which it holds.
  std::uint32_t version = kSimulationVersion;
};

struct MeasuredValue {
  std::string name;
  std::optional<double> value;
};

struct RunResult {
  std::uint64_t seed = 0;
  std::vector<Setting> swept;
  std::uint64_t ticks = 0;
  std::uint64_t entities = 0;
  Digest hash;
  std::vector<Violation> violations;
  std::uint64_t traceRows = 0;
  std::vector<MeasuredValue> measures;
  std::optional<std::string> ambiguity;  ///< The first of a measure or of `until`; see `Quantity`.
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
  /// Like `trace`, it has all of a run's rows by the time that the run is reported.
  Sink* events = nullptr;
  /// Called on the run's thread, after its last tick.
  std::function<void(const Simulation&)> finish;
};

class Batch {
 public:
  /// Throws `Failure` if the experiment makes no sense, as when any combination breaks a rule.
  Batch(std::shared_ptr<const Scene> scene, Experiment experiment);

  /// The number of runs in this shard.
  std::uint64_t size() const { return size_; }

  /// The table's, and then the sweeps'.
  std::vector<std::string> sweptKeys() const;
  /// The seed and the swept values of a run of this shard, counting from 0.
  RunResult planOf(std::uint64_t run) const;

  /// If a run throws, as with `RunawaySpawner`, those before it are reported and none after it is.
  void run(unsigned threads, const BatchHooks& hooks) const { run(threads, hooks, 0, size_); }
  /// The runs from `begin` and before `end`. Headers are written only if `begin` is 0.
  void run(unsigned threads, const BatchHooks& hooks, std::uint64_t begin, std::uint64_t end) const;

 private:
  struct Outputs {
    Sink* trace = nullptr;
    Sink* events = nullptr;
  };

  std::vector<Setting> combination(std::uint64_t number) const;
  Overrides overridesFor(std::span<const Setting> swept) const;
  RunResult runOne(std::uint64_t run, unsigned threads, Outputs outputs,
                   const BatchHooks& hooks) const;
  void simulate(Simulation& simulation, Outputs outputs, const BatchHooks& hooks,
                RunResult& result) const;

  std::shared_ptr<const Scene> scene_;
  Experiment experiment_;
  std::optional<SettingsReader> settingsReader_;
  std::uint64_t combinations_ = 1;
  std::uint64_t first_ = 0;
  std::uint64_t size_ = 0;
};

}  // namespace worldc::sim
