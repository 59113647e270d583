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

std::uint64_t countCombinations(std::span<const Sweep> sweeps) {
  std::uint64_t count = 1;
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
void refuseSharedKeys(const Experiment& experiment, const SettingsReader& reader) {
  std::set<std::string> swept;
  for (const Sweep& sweep : experiment.sweeps) {
    if (const std::string key = reader.wholeKey(sweep.key); !swept.insert(key).second) {
      throw Failure(fmt::format("{} is swept twice", quote(key)));
    }
  }
  for (const Setting& setting : experiment.settings) {
    if (const std::string key = reader.wholeKey(setting.key); swept.contains(key)) {
      throw Failure(fmt::format("{} is both set and swept", quote(key)));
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
      combinations_(countCombinations(experiment_.sweeps)) {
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

  if (!experiment_.settings.empty() || !experiment_.sweeps.empty()) {
    refuseSharedKeys(experiment_, settingsReader_.emplace(*scene_));
  }
  // So that a bad value stops every shard at once, and not one of them after an hour.
  for (std::uint64_t tried = 0; tried < combinations_; ++tried) {
    overridesFor(combination(tried));
  }
}

std::vector<Setting> Batch::combination(std::uint64_t number) const {
  std::vector<Setting> swept(experiment_.sweeps.size());
  for (std::size_t i = swept.size(); i-- > 0;) {
    const auto& [key, values] = experiment_.sweeps[i];
    swept[i] = {key, values[number % values.size()]};
    number /= values.size();
  }
  return swept;
}

Overrides Batch::overridesFor(std::span<const Setting> swept) const {
  std::vector<Setting> settings = experiment_.settings;
  settings.insert(settings.end(), swept.begin(), swept.end());
  return settingsReader_ ? settingsReader_->read(std::move(settings)) : Overrides{};
}

void Batch::run(unsigned threads, const BatchHooks& hooks) const {
  if (hooks.trace) {
    writeTraceHeader(*hooks.trace, columnOf(experiment_.sweeps, &Sweep::key));
  }
  OrderedOutput ordered(hooks.trace, kMostHeldBytes);
  parallelFor(size_, threads, [&](std::size_t task) {
    std::function<void()> conclude;
    try {
      OrderedSink trace(ordered, task);
      try {
        conclude = [&hooks, result = runOne(first_ + task, hooks.trace ? &trace : nullptr, hooks)] {
          if (hooks.report) {
            hooks.report(result);
          }
        };
      } catch (...) {
        trace.flush();  // The rows of a run that was stopped are still wanted.
        throw;
      }
      trace.flush();
    } catch (...) {
      // Thrown in its turn, so that the same runs are reported for any number of threads.
      conclude = [failure = std::current_exception()] { std::rethrow_exception(failure); };
    }
    ordered.finish(task, std::move(conclude));
  });
}

RunResult Batch::runOne(std::uint64_t number, Sink* trace, const BatchHooks& hooks) const {
  RunResult result{.seed = experiment_.seeds.first + number / combinations_,
                   .swept = combination(number % combinations_)};
  std::optional<Simulation> simulation(std::in_place, scene_,
                                       SimulationOptions{.seed = result.seed,
                                                         .rate = experiment_.rate,
                                                         .overrides = overridesFor(result.swept),
                                                         .limits = experiment_.limits});
  if (hooks.prepare) {
    hooks.prepare(*simulation);
  }
  try {
    if (experiment_.limits.entities >= kLowestLimitForeseen) {
      simulation->foreseeRunaway(experiment_.ticks);
    }
    simulate(*simulation, trace, hooks, result);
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
  result.ticks = simulation->clock().tick;
  result.entities = simulation->registry().size();
  result.hash = simulation->hash();
  return result;
}

void Batch::simulate(Simulation& simulation, Sink* trace, const BatchHooks& hooks,
                     RunResult& result) const {
  std::vector<Expectation> expectations = experiment_.expectations;
  std::optional<TraceWriter> writer;
  if (trace) {
    writer.emplace(*trace, experiment_.trace.select, columnOf(result.swept, &Setting::value));
  }
  const std::uint64_t start = simulation.clock().tick;
  const std::uint64_t every = experiment_.trace.every;
  for (std::uint64_t tick = start;; ++tick, simulation.step()) {
    const bool last = tick >= experiment_.ticks;
    if (hooks.observe) {
      hooks.observe(simulation);
    }
    if (writer && (tick == start || last || (every != 0 && tick % every == 0))) {
      writer->writeTick(simulation);
      result.traceRows = writer->rows();
    }
    for (Expectation& expectation : expectations) {
      if (auto violation = expectation.check(simulation.registry(), tick, last)) {
        result.violations.push_back(std::move(*violation));
      }
    }
    if (last) {
      return;
    }
  }
}

}  // namespace worldc::sim
