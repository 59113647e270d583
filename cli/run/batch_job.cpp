#include "worldc/cli/run/batch_job.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/cli/interrupts.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

/// Stops the runs between two ticks.
class Interrupted : public std::exception {};

}  // namespace

BatchJob::BatchJob(const sim::Batch& batch, const sim::Experiment& experiment,
                   const RecordedRun& recorded, const RunFlags& flags, const SourceFlags& source)
    : batch_(batch),
      experiment_(experiment),
      recorded_(recorded),
      flags_(flags),
      source_(source),
      printer_(flags),
      measured_(experiment.measures.size()) {
  openRowFiles();
  if (flags_.save) {
    save_.emplace(*flags_.save);
  }
  if (flags_.hashes) {
    hashes_.emplace(*flags_.hashes);
  }
}

void BatchJob::openRowFiles() {
  if (!flags_.continued) {
    if (flags_.trace) {
      trace_.emplace(*flags_.trace);
    }
    if (flags_.events) {
      events_.emplace(*flags_.events);
    }
    return;
  }
  firstRun_ =
      continuation_.emplace(*flags_.continued, batch_, source_.jobs, printer_).finishedRuns();
  // Both are examined before either is changed.
  const auto traceBytes =
      flags_.trace ? continuation_->finishedBytesOf(*flags_.trace) : std::nullopt;
  const auto eventBytes =
      flags_.events ? continuation_->finishedBytesOf(*flags_.events) : std::nullopt;
  continuation_->open();
  if (traceBytes) {
    trace_.emplace(*flags_.trace, *traceBytes);
  }
  if (eventBytes) {
    events_.emplace(*flags_.events, *eventBytes);
  }
  if (firstRun_ > 0) {
    log(fmt::format("worldc: note: '{}' already has {} of {}\n", inert(*flags_.continued),
                    firstRun_, countOf(batch_.size(), "run")));
  }
}

ExitStatus BatchJob::run() {
  sim::RunResult columns = batch_.planOf(0);
  for (const sim::Measure& measure : experiment_.measures) {
    columns.measures.push_back({measure.name()});
  }
  printer_.printHeader(columns);
  if (hashes_ && !experiment_.until) {
    writeHashHeader(experiment_.ticks);
  }
  std::optional<DeferredInterrupt> interrupt;
  if (flags_.summary || (trace_ && trace_->keepsPartial()) ||
      (events_ && events_->keepsPartial())) {
    interrupt.emplace();
  }
  try {
    std::optional<ProgressBar> bar;
    if (isTerminal(Stream::Error) &&
        !(flags_.fillsStandardOutput() && isTerminal(Stream::Output))) {
      bar.emplace(static_cast<double>(batch_.size() - firstRun_) *
                  static_cast<double>(experiment_.ticks - recorded_.firstTick() + 1));
    }
    batch_.run(source_.jobs, hooks(bar ? &*bar : nullptr), firstRun_, batch_.size());
  } catch (const Interrupted&) {
    keepUnfinished();
    return ExitStatus::Failed;
  }
  for (std::optional<RowFile>* file : {&trace_, &events_}) {
    if (*file) {
      (*file)->commit();
    }
  }
  for (std::optional<OutputFile>* file : {&save_, &hashes_}) {
    if (*file) {
      (*file)->commit();
    }
  }
  printer_.finish();
  logNotes();
  return printer_.anyFailed() ? ExitStatus::Failed : ExitStatus::Success;
}

void BatchJob::keepUnfinished() {
  if (trace_) {
    trace_->keepPartial("the trace");
  }
  if (events_) {
    events_->keepPartial("the list of events");
  }
  if (flags_.summary) {
    log(fmt::format("worldc: note: interrupted; the summary is of {} of {}\n",
                    firstRun_ + reported_, countOf(batch_.size(), "run")));
    printer_.finish();
  }
}

void BatchJob::logNotes() const {
  if (recorded_.hashes && !divergence_) {
    log(fmt::format("worldc: note: ticks {} to {} agree with '{}'\n",
                    std::max(recorded_.firstTick(), recorded_.hashes->firstTick), lastTick_,
                    inert(*flags_.verify)));
  }
  if (divergence_ && divergence_->tick == 0) {
    log("worldc: note: the runs differ from the start; give the world, and any --scenario or "
        "--set, that the hashes were recorded with\n");
  }
  if (reported_ == 0) {
    return;
  }
  if (!experiment_.trace.select.empty() && !traced_) {
    log("worldc: warning: --select matched no entity, so the trace is empty\n");
  }
  for (std::size_t i = 0; i < measured_.size(); ++i) {
    const sim::Measure& measure = experiment_.measures[i];
    if (!measured_[i] && measure.statistic() != sim::Measure::Statistic::First) {
      log(fmt::format(
          "worldc: warning: the measure {} had no value in any run; a coordinate needs a "
          "live entity, and a distance needs exactly one for each pattern\n",
          inert(quote(measure.name()))));
    }
  }
}

sim::BatchHooks BatchJob::hooks(ProgressBar* bar) {
  return {.trace = trace_ ? &trace_->sink() : nullptr,
          .prepare =
              [this](sim::Simulation& simulation) {
                if (recorded_.snapshot) {
                  simulation.restore(*recorded_.snapshot);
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
              },
          .events = events_ ? &events_->sink() : nullptr,
          .finish =
              [this, bar](const sim::Simulation& simulation) {
                finish(simulation);
                if (bar) {
                  bar->advance(experiment_.ticks - simulation.clock().tick);
                }
              }};
}

void BatchJob::writeHashHeader(std::uint64_t lastTick) {
  sim::writeHashLogHeader(*hashes_, experiment_.seeds.first, experiment_.rate, lastTick,
                          experiment_.settings, experiment_.version);
}

/// This and `finish` change something only for a single run, so they need no lock.
void BatchJob::observe(const sim::Simulation& simulation) {
  if (DeferredInterrupt::pending()) {
    throw Interrupted();
  }
  const std::uint64_t tick = simulation.clock().tick;
  const bool verifying = recorded_.hashes && !divergence_;
  const Digest hash = hashes_ || verifying ? simulation.hash() : Digest{};
  if (hashes_) {
    sim::writeHashLogLine(experiment_.until ? static_cast<Sink&>(heldHashes_) : *hashes_, tick,
                          hash);
  }
  if (auto difference = verifying ? recorded_.hashes->differenceAt(tick, hash) : std::nullopt) {
    divergence_ = {fmt::format("the hashes in '{}'", *flags_.verify), tick, std::move(*difference)};
  }
}

void BatchJob::finish(const sim::Simulation& simulation) {
  if (save_) {
    save_->write(sim::packSnapshot(simulation.snapshot()));
  }
  if (hashes_ && experiment_.until) {
    writeHashHeader(simulation.clock().tick);
    hashes_->write(heldHashes_.text);
  }
}

void BatchJob::report(sim::RunResult result) {
  if (divergence_) {
    result.violations.push_back(*divergence_);
  }
  if (continuation_) {
    continuation_->add(result);
  }
  printer_.print(result);
  log(formatViolations(result, paletteFor(source_.color, Stream::Error)));
  ++reported_;
  lastTick_ = result.ticks;
  traced_ = traced_ || result.traceRows > 0;
  for (std::size_t i = 0; i < measured_.size(); ++i) {
    measured_[i] = measured_[i] || result.measures[i].value;
  }
}

}  // namespace worldc::cli
