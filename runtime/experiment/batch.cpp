#include "worldc/runtime/experiment/batch.h"

#include <algorithm>
#include <exception>
#include <new>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "worldc/format/support/files.h"
#include "worldc/format/support/parallel.h"
#include "worldc/format/support/text.h"
#include "worldc/runtime/experiment/relay.h"
#include "worldc/runtime/experiment/trace.h"

namespace worldc::sim {
namespace {

constexpr std::uint64_t kMostCombinations = 1'000'000;
constexpr std::uint64_t kMostRuns = std::uint64_t{1} << 62;
constexpr std::size_t kMostHeldBytes = std::size_t{32} << 20;
/// A run reaches a lower limit of entities in a moment, and can then name the very tick.
constexpr std::uint64_t kLowestLimitForeseen = 100'000;

/// One run's share of the trace, passed on in blocks so that threads seldom meet at the lock.
class OrderedSink final : public Sink {
 public:
  OrderedSink(OrderedOutput& ordered, std::uint64_t task) : ordered_(ordered), task_(task) {}

  void write(std::string_view bytes) override {
    if (constexpr std::size_t kBlock = std::size_t{64} << 10;
        block_.append(bytes).size() > kBlock) {
      flush();
    }
  }

  void flush() {
    if (!block_.empty()) {
      ordered_.write(task_, std::exchange(block_, {}));
    }
  }

 private:
  OrderedOutput& ordered_;
  std::uint64_t task_;
  std::string block_;
};

template <class Item>
std::vector<std::string> columnOf(const std::vector<Item>& items, std::string Item::*field) {
  std::vector<std::string> column(items.size());
  std::ranges::transform(items, column.begin(), field);
  return column;
}

std::uint64_t countCombinations(const SettingsTable& table, std::span<const Sweep> sweeps) {
  std::uint64_t count = std::max<std::uint64_t>(table.rows.size(), 1);
  for (const Sweep& sweep : sweeps) {
    if (sweep.values.empty()) {
      throw Failure(fmt::format("the sweep of {} has no values", quote(sweep.key)));
    }
    count *= sweep.values.size();
    if (count > kMostCombinations) {
      throw Failure(fmt::format("the sweeps have more than {} combinations", kMostCombinations));
    }
  }
  return count;
}

/// Or results would be labelled with values that were never used.
void refuseSharedKeys(std::span<const std::string> sweptKeys, std::span<const Setting> settings,
                      const SettingsReader& reader) {
  std::set<std::string> swept;
  for (const std::string& sweptKey : sweptKeys) {
    for (const std::string& key : reader.wholeKeys(sweptKey)) {
      if (!swept.insert(key).second) {
        throw Failure(fmt::format("{} is swept twice", quote(key)));
      }
    }
  }
  // A pattern may set the others while one is swept.
  for (const Setting& setting : settings) {
    const std::vector<std::string> keys = reader.wholeKeys(setting.key);
    if (std::ranges::all_of(keys, [&](const std::string& key) { return swept.contains(key); })) {
      throw Failure(fmt::format("{} is both set and swept", quote(keys.front())));
    }
  }
}

void checkAll(std::span<Expectation> expectations, const Simulation& simulation, bool last,
              std::vector<Violation>& violations) {
  for (Expectation& expectation : expectations) {
    if (auto violation = expectation.check(simulation.registry(), simulation.clock().tick, last)) {
      violations.push_back(std::move(*violation));
    }
  }
}

void takeMeasures(std::span<const Measure> measures, const std::optional<Predicate>& until,
                  RunResult& result) {
  result.ambiguity = until ? until->ambiguity() : std::nullopt;
  for (const Measure& measure : measures) {
    result.measures.push_back({measure.name(), measure.value()});
    result.ambiguity = result.ambiguity ? result.ambiguity : measure.ambiguity();
  }
}

void refuseSharedNames(std::span<const Measure> measures) {
  std::set<std::string_view> names{"seed", "ticks", "entities", "hash", "failures"};
  for (const Measure& measure : measures) {
    if (!names.insert(measure.name()).second) {
      throw Failure(fmt::format("a result already has a column called {}; rename the measure",
                                quote(measure.name())));
    }
  }
}

}  // namespace

std::string describeRun(std::uint64_t seed, std::span<const Setting> swept) {
  std::string description = fmt::format("seed {}", seed);
  for (const auto& [key, value] : swept) {
    description += fmt::format(", {}={}", key, value);
  }
  return description;
}

Batch::Batch(std::shared_ptr<const Scene> scene, Experiment experiment)
    : scene_(std::move(scene)),
      experiment_(std::move(experiment)),
      combinations_(countCombinations(experiment_.table, experiment_.sweeps)) {
  const auto [firstSeed, lastSeed] = experiment_.seeds;
  const auto [number, shards] = experiment_.shard;
  if (!Clock{experiment_.rate, experiment_.ticks}.valid()) {
    throw Failure(fmt::format("a run has from 1 to {} ticks per second, and lasts under {} seconds",
                              kHighestRate, kEndOfTime / kSecond));
  }
  if (lastSeed < firstSeed) {
    throw Failure(fmt::format("the seeds {}..{} run backwards", firstSeed, lastSeed));
  }
  if (lastSeed - firstSeed >= kMostRuns / combinations_) {
    throw Failure(fmt::format("a batch has at most {} runs", kMostRuns));
  }
  if (number < 1 || number > shards) {
    throw Failure(fmt::format("there is no shard {} of {}: they count from 1", number, shards));
  }
  const std::uint64_t runs = (lastSeed - firstSeed + 1) * combinations_;
  first_ = (number - 1) * (runs / shards) + std::min(number - 1, runs % shards);
  size_ = runs / shards + (number <= runs % shards ? 1 : 0);

  refuseSharedNames(experiment_.measures);
  if (const std::vector<std::string> keys = sweptKeys();
      !experiment_.settings.empty() || !keys.empty()) {
    refuseSharedKeys(keys, experiment_.settings, settingsReader_.emplace(*scene_));
  }
  // So that a bad value stops every shard at once, and not one of them after an hour.
  for (std::uint64_t tried = 0; tried < combinations_; ++tried) {
    try {
      overridesFor(combination(tried));
    } catch (const Failure& reason) {
      const std::size_t rows = experiment_.table.rows.size();
      throw rows == 0 ? reason
                      : Failure(fmt::format("with row {} of the table, {}",
                                            tried / (combinations_ / rows) + 1, reason.what()));
    }
  }
}

std::vector<std::string> Batch::sweptKeys() const {
  return columnOf(combination(0), &Setting::key);
}

std::vector<Setting> Batch::combination(std::uint64_t number) const {
  const auto& [tableKeys, rows] = experiment_.table;
  std::vector<Setting> swept(tableKeys.size() + experiment_.sweeps.size());
  for (std::size_t i = experiment_.sweeps.size(); i-- > 0;) {
    const auto& [key, values] = experiment_.sweeps[i];
    swept[tableKeys.size() + i] = {key, values[number % values.size()]};
    number /= values.size();
  }
  for (std::size_t i = 0; i < tableKeys.size(); ++i) {
    swept[i] = {tableKeys[i], rows.at(number).values.at(i)};
  }
  return swept;
}

RunResult Batch::planOf(std::uint64_t run) const {
  const std::uint64_t number = first_ + run;
  RunResult plan{.seed = experiment_.seeds.first + number / combinations_,
                 .swept = combination(number % combinations_)};
  if (const auto& rows = experiment_.table.rows; !rows.empty()) {
    plan.seed =
        rows[number % combinations_ / (combinations_ / rows.size())].seed.value_or(plan.seed);
  }
  return plan;
}

Overrides Batch::overridesFor(std::span<const Setting> swept) const {
  std::vector<Setting> settings = experiment_.settings;
  for (std::size_t i = 0; i < swept.size(); ++i) {
    if (i >= experiment_.table.keys.size() || !swept[i].value.empty()) {
      settings.push_back(swept[i]);
    }
  }
  return settingsReader_ ? settingsReader_->read(std::move(settings)) : Overrides{};
}

void Batch::run(unsigned threads, const BatchHooks& hooks, std::uint64_t begin,
                std::uint64_t end) const {
  if (hooks.trace && begin == 0) {
    writeTraceHeader(*hooks.trace, sweptKeys());
  }
  if (hooks.events && begin == 0) {
    writeEventHeader(*hooks.events, sweptKeys());
  }
  // Threads that have no run of their own help with the others'.
  const auto threadsOfRun = static_cast<unsigned>(
      std::max<std::uint64_t>(threads / std::max<std::uint64_t>(end - begin, 1), 1));
  OrderedOutput traces(hooks.trace, kMostHeldBytes);
  OrderedOutput eventLogs(hooks.events, kMostHeldBytes);
  parallelFor(end - begin, threads, [&](std::size_t task) {
    OrderedSink trace(traces, task);
    OrderedSink events(eventLogs, task);
    std::function<void()> conclude;
    // A failure is thrown in its turn, so that the same runs are reported for any number of
    // threads.
    const auto attempt = [&](auto work) {
      try {
        work();
      } catch (...) {
        conclude = [failure = std::current_exception()] { std::rethrow_exception(failure); };
      }
    };
    attempt([&] {
      const Outputs outputs{hooks.trace ? &trace : nullptr, hooks.events ? &events : nullptr};
      conclude = [&hooks, result = runOne(begin + task, threadsOfRun, outputs, hooks)] {
        if (hooks.report) {
          hooks.report(result);
        }
      };
    });
    // The rows of a run that was stopped are still wanted.
    attempt([&] { events.flush(); });
    attempt([&] { eventLogs.finish(task, [] {}); });
    attempt([&] { trace.flush(); });
    traces.finish(task, std::move(conclude));
  });
}

RunResult Batch::runOne(std::uint64_t run, unsigned threads, Outputs outputs,
                        const BatchHooks& hooks) const {
  RunResult result = planOf(run);
  std::optional<Simulation> simulation(std::in_place, scene_,
                                       SimulationOptions{.seed = result.seed,
                                                         .rate = experiment_.rate,
                                                         .overrides = overridesFor(result.swept),
                                                         .limits = experiment_.limits,
                                                         .version = experiment_.version,
                                                         .threads = threads});
  if (hooks.prepare) {
    hooks.prepare(*simulation);
  }
  try {
    if (experiment_.limits.entities >= kLowestLimitForeseen && !experiment_.until) {
      simulation->foreseeRunaway(experiment_.ticks);
    }
    simulate(*simulation, outputs, hooks, result);
  } catch (const RunawaySpawner& runaway) {
    throw RunawaySpawner(
        fmt::format("{}: {}", describeRun(result.seed, result.swept), runaway.what()));
  } catch (const std::bad_alloc&) {
    const std::uint64_t tick = simulation->clock().tick;
    const std::size_t entities =
        simulation->registry().size() + simulation->registry().newbornCount();
    simulation.reset();  // The message needs memory too.
    throw Failure(
        fmt::format("{}: out of memory at tick {}, with {}; a lower --max-entities identifies a "
                    "runaway spawner",
                    describeRun(result.seed, result.swept), tick, countOf(entities, "entity")));
  }
  if (hooks.finish) {
    hooks.finish(*simulation);
  }
  result.ticks = simulation->clock().tick;
  result.entities = simulation->registry().size();
  result.hash = simulation->hash();
  return result;
}

void Batch::simulate(Simulation& simulation, Outputs outputs, const BatchHooks& hooks,
                     RunResult& result) const {
  std::vector<Expectation> expectations = experiment_.expectations;
  std::vector<Measure> measures = experiment_.measures;
  std::optional<Predicate> until = experiment_.until;
  const std::vector<std::string> sweptValues = columnOf(result.swept, &Setting::value);
  const std::string rowEnd = endOfRow(sweptValues);
  std::optional<TraceWriter> writer;
  if (outputs.trace) {
    writer.emplace(*outputs.trace, experiment_.trace.select, sweptValues);
  }
  if (outputs.events) {
    simulation.events().enable();
  }
  const std::uint64_t start = simulation.clock().tick;
  const std::uint64_t every = experiment_.trace.every;
  for (std::uint64_t tick = start;; ++tick, simulation.step()) {
    const bool last = tick >= experiment_.ticks || (until && until->holds(simulation.registry()));
    if (hooks.observe) {
      hooks.observe(simulation);
    }
    if (writer && (tick == start || last || (every != 0 && tick % every == 0))) {
      writer->writeTick(simulation);
      result.traceRows = writer->rows();
    }
    if (outputs.events) {
      writeEvents(*outputs.events, simulation, rowEnd);
    }
    checkAll(expectations, simulation, last, result.violations);
    for (Measure& measure : measures) {
      measure.observe(simulation.registry(), simulation.clock(), last);
    }
    if (last) {
      break;
    }
  }
  takeMeasures(measures, until, result);
}

}  // namespace worldc::sim
