#include <algorithm>
#include <memory>
#include <utility>

#include <fmt/core.h>

#include "worldc/cli/command.h"
#include "worldc/cli/interrupts.h"
#include "worldc/cli/output_guard.h"
#include "worldc/cli/run/progress_bar.h"
#include "worldc/cli/run/results.h"
#include "worldc/cli/run/run_flags.h"
#include "worldc/cli/world_input.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/text.h"
#include "worldc/runtime/state/hash_log.h"

namespace worldc::cli {
namespace {

constexpr std::string_view kPartialSuffix = ".partial";

/// Stops the runs between two ticks.
class Interrupted : public std::exception {};

std::string readRecord(const std::string& file, const SourceFlags& flags) {
  const Limits& limits = flags.options.limits;
  flags.files->refuseEscapingLinks(file, flags.options.root);
  std::optional<std::string> bytes = readFile(file, limits.worldBytes);
  if (!bytes) {
    throw Failure(fmt::format("'{}' is larger than the limit of {} (--max-world-size)", file,
                              byteSize(limits.worldBytes)));
  }
  return std::move(*bytes);
}

void noteOtherVersion(const std::string& file, std::uint32_t version) {
  if (version != sim::kSimulationVersion) {
    log(
        fmt::format("worldc: note: '{}' is of simulation version {} and this is {}, so results "
                    "may differ\n",
                    inert(file), version, sim::kSimulationVersion));
  }
}

sim::SimulationOptions resumedOptions(const sim::Snapshot& snapshot, const std::string& file,
                                      const sim::Scene& scene) {
  try {
    return sim::optionsOf(snapshot, scene);
  } catch (const Failure& reason) {
    throw Failure(fmt::format(
        "cannot resume from '{}': {}; give the world and any --scenario that it was saved with",
        file, reason.what()));
  }
}

std::unique_ptr<OutputFile> openIfNamed(const std::optional<std::string>& file) {
  return file ? std::make_unique<OutputFile>(*file) : nullptr;
}

class RunCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    arguments.positional("WORLD", "A world file or a source; - is standard input", input_);
    flags_.declare(arguments);
    source_.declare(arguments);
    arguments.example("worldc run valley.world --seconds 60 --seeds 1..100 --format json");
  }

  ExitStatus run() override {
    flags_.check(input_, source_.options.scenario);
    LoadedView loaded = loadWorldView(input_, source_);
    if (!loaded.view) {
      return ExitStatus::Fatal;
    }
    checkOutputs(loaded);
    const auto scene = std::make_shared<const sim::Scene>(std::move(loaded.view));
    experiment_ = flags_.experiment;
    experiment_.limits = source_.options.limits;
    takeRecordedRun(*scene);
    takeSeedsAndLength();
    checkPatterns(scene->outline());
    try {
      execute(sim::Batch(scene, experiment_));
    } catch (const sim::RunawaySpawner& runaway) {
      logError(runaway.what());
      return ExitStatus::Failed;
    }
    return failed_ ? ExitStatus::Failed : ExitStatus::Success;
  }

 private:
  /// It lies beside the file that the trace would have replaced.
  std::string partialTrace() const {
    const std::filesystem::path file = *flags_.trace;
    std::error_code absent;
    const bool linked =
        std::filesystem::is_symlink(file, absent) && std::filesystem::exists(file, absent);
    return (linked ? source_.files->realPath(file) : file).string().append(kPartialSuffix);
  }

  void checkOutputs(LoadedView& loaded) const {
    std::vector<std::string> outputs;
    for (const std::optional<std::string>& output : {flags_.trace, flags_.save, flags_.hashes}) {
      if (output) {
        outputs.push_back(*output);
      }
    }
    if (flags_.trace) {
      outputs.push_back(partialTrace());
    }
    // Listing the files builds the whole world, which a run otherwise need not do.
    if (loaded.home && std::ranges::any_of(outputs, [&](const std::string& output) {
          return source_.files->status(output).type == FileType::Regular;
        })) {
      listFilesNearby(loaded.view->world(), *loaded.home, source_, loaded.inputs);
    }
    const OutputGuard guard(source_, loaded.inputs);
    for (const std::string& output : outputs) {
      guard.check(output);
    }
  }

  void takeRecordedRun(const sim::Scene& scene) {
    if (flags_.verify) {
      const sim::HashLog& recorded =
          recorded_.emplace(sim::readHashLog(readRecord(*flags_.verify, source_), *flags_.verify));
      noteOtherVersion(*flags_.verify, recorded.simulationVersion);
      experiment_.seeds = {recorded.seed, recorded.seed};
      experiment_.rate = recorded.rate;
      experiment_.ticks = recorded.endOfRun();
      experiment_.settings.insert(experiment_.settings.begin(), recorded.settings.begin(),
                                  recorded.settings.end());
    }
    if (flags_.resume) {
      snapshot_ = sim::unpackSnapshot(readRecord(*flags_.resume, source_), *flags_.resume);
      const sim::SimulationOptions options = resumedOptions(*snapshot_, *flags_.resume, scene);
      noteOtherVersion(*flags_.resume, snapshot_->simulationVersion);
      experiment_.seeds = {options.seed, options.seed};
      experiment_.rate = options.rate;
      experiment_.settings = options.overrides.settings;
    }
  }

  void takeSeedsAndLength() {
    experiment_.seeds = flags_.seeds.value_or(experiment_.seeds);
    experiment_.rate = flags_.length.rate.value_or(experiment_.rate);
    experiment_.ticks = flags_.length.ticksAt(experiment_.rate).value_or(experiment_.ticks);
    if (snapshot_ &&
        (experiment_.seeds.first != snapshot_->seed || experiment_.rate != snapshot_->clock.rate)) {
      throw Failure(fmt::format("the snapshot has seed {} and rate {}, which cannot be changed",
                                snapshot_->seed, snapshot_->clock.rate));
    }
    if (experiment_.ticks < firstTick()) {
      throw Failure(
          fmt::format("the snapshot is at tick {}, past tick {}; --ticks and --seconds "
                      "count from the world's start",
                      firstTick(), experiment_.ticks));
    }
    if (recorded_ && experiment_.ticks < recorded_->firstTick) {
      throw Failure(fmt::format("the run ends before tick {}, where '{}' starts",
                                recorded_->firstTick, *flags_.verify));
    }
  }

  void checkPatterns(const behaviour::Outline& outline) const {
    for (const sim::Expectation& expectation : experiment_.expectations) {
      const sim::PathPattern* pattern = expectation.counted();
      if (const auto step = pattern ? pattern->impossibleStep(outline) : std::nullopt) {
        throw Failure(fmt::format("cannot count {}: no live entity or copy matches {}",
                                  quote(pattern->text()), quote(*step)));
      }
    }
    for (const sim::PathPattern& pattern : experiment_.trace.select) {
      if (const auto step = pattern.impossibleStep(outline)) {
        log(fmt::format("worldc: warning: --select {}: no live entity or copy matches {}\n",
                        quote(pattern.text()), quote(*step)));
      }
    }
  }

  std::uint64_t firstTick() const { return snapshot_ ? snapshot_->clock.tick : 0; }

  void execute(const sim::Batch& batch) {
    // All are opened first, so that a long run cannot end in an unwritable file.
    results_ = flags_.fillsStandardOutput() ? nullptr : std::make_unique<OutputFile>("-");
    const std::unique_ptr<OutputFile> trace = openIfNamed(flags_.trace);
    save_ = openIfNamed(flags_.save);
    hashes_ = openIfNamed(flags_.hashes);
    if (hashes_) {
      sim::writeHashLogHeader(*hashes_, experiment_.seeds.first, experiment_.rate,
                              experiment_.ticks, experiment_.settings);
    }
    std::optional<DeferredInterrupt> interrupt;
    if (trace && !trace->writesInPlace()) {
      interrupt.emplace();
    }
    try {
      std::optional<ProgressBar> bar;
      if (isTerminal(Stream::Error) &&
          !(flags_.fillsStandardOutput() && isTerminal(Stream::Output))) {
        bar.emplace(static_cast<double>(batch.size()) *
                    static_cast<double>(experiment_.ticks - firstTick() + 1));
      }
      batch.run(source_.jobs, hooks(trace.get(), bar ? &*bar : nullptr));
    } catch (const Interrupted&) {
      trace->commitWithSuffix(kPartialSuffix);
      log(fmt::format("worldc: note: interrupted; the trace so far is in '{}'\n",
                      inert(partialTrace())));
      return;
    }
    for (OutputFile* file : {trace.get(), save_.get(), hashes_.get()}) {
      if (file) {
        file->commit();
      }
    }
    if (recorded_ && !divergence_) {
      log(fmt::format("worldc: note: ticks {} to {} agree with '{}'\n",
                      std::max(firstTick(), recorded_->firstTick), experiment_.ticks,
                      inert(*flags_.verify)));
    }
    if (divergence_ && divergence_->tick == 0) {
      log("worldc: note: the runs differ from the start; give the world, and any --scenario or "
          "--set, that the hashes were recorded with\n");
    }
    if (!experiment_.trace.select.empty() && batch.size() > 0 && !traced_) {
      log("worldc: warning: --select matched no entity, so the trace is empty\n");
    }
  }

  sim::BatchHooks hooks(Sink* trace, ProgressBar* bar) {
    return {.trace = trace,
            .prepare =
                [this](sim::Simulation& simulation) {
                  if (snapshot_) {
                    simulation.restore(*snapshot_);
                  }
                },
            .observe =
                [this, bar](const sim::Simulation& simulation) {
                  observe(simulation);
                  if (bar) {
                    bar->advance(1);
                  }
                },
            .report =
                [this, bar](const sim::RunResult& result) {
                  bar ? bar->interrupt([&] { report(result); }) : report(result);
                }};
  }

  /// Changes something only for a single run, so it needs no lock.
  void observe(const sim::Simulation& simulation) {
    if (DeferredInterrupt::pending()) {
      throw Interrupted();
    }
    const std::uint64_t tick = simulation.clock().tick;
    const bool verifying = recorded_ && !divergence_;
    const Digest hash = hashes_ || verifying ? simulation.hash() : Digest{};
    if (hashes_) {
      sim::writeHashLogLine(*hashes_, tick, hash);
    }
    if (auto difference = verifying ? recorded_->differenceAt(tick, hash) : std::nullopt) {
      divergence_ = {fmt::format("the hashes in '{}'", *flags_.verify), tick,
                     std::move(*difference)};
    }
    if (save_ && tick == experiment_.ticks) {
      save_->write(sim::packSnapshot(simulation.snapshot()));
    }
  }

  void report(sim::RunResult result) {
    if (divergence_) {
      result.violations.push_back(*divergence_);
    }
    const std::string line = formatResult(result, flags_.format);
    if (results_) {
      results_->write(line);
      results_->flush();
    } else {
      log(line);
    }
    log(formatViolations(result, paletteFor(source_.color, Stream::Error)));
    failed_ = failed_ || !result.violations.empty();
    traced_ = traced_ || result.traceRows > 0;
  }

  std::string input_;
  RunFlags flags_;
  SourceFlags source_;

  sim::Experiment experiment_;
  std::optional<sim::Snapshot> snapshot_;
  std::optional<sim::HashLog> recorded_;
  std::unique_ptr<OutputFile> results_;  ///< Null if they go to standard error.
  std::unique_ptr<OutputFile> save_;
  std::unique_ptr<OutputFile> hashes_;
  std::optional<sim::Violation> divergence_;
  bool failed_ = false;
  bool traced_ = false;
};

}  // namespace

std::unique_ptr<Command> makeRunCommand() { return std::make_unique<RunCommand>(); }

}  // namespace worldc::cli
