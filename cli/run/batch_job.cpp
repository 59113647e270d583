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

BatchJob::BatchJob(const sim::Scene& scene, const sim::Batch& batch,
                   const sim::Experiment& experiment, const RecordedRun& recorded,
                   const RunFlags& flags, const SourceFlags& source)
    : batch_(batch),
      experiment_(experiment),
      recorded_(recorded),
      flags_(flags),
      source_(source),
      printer_(flags, paletteFor(source.color, Stream::Error)),
      measured_(experiment.measures.size()) {
  if (flags_.continued) {
    continueFiles(identifyExperiment(scene.world(), experiment_, flags_));
    return;
  }
  if (flags_.trace) {
    trace_.emplace(*flags_.trace);
  }
  if (flags_.events) {
    events_.emplace(*flags_.events);
  }
  if (batch_.size() == 1) {
    recorder_.emplace(experiment_, recorded_, flags_);
  }
}

void BatchJob::continueFiles(std::string experiment) {
  firstRun_ = continuation_.emplace(*flags_.continued, std::move(experiment), batch_, source_.jobs)
                  .finished()
                  .size();
  // Both are examined before either is changed.
  const KeptRows traceRows =
      flags_.trace ? continuation_->finishedRowsOf(*flags_.trace) : KeptRows();
  const KeptRows eventRows =
      flags_.events ? continuation_->finishedRowsOf(*flags_.events) : KeptRows();
  continuation_->open();
  if (flags_.trace) {
    trace_.emplace(*flags_.trace, traceRows);
  }
  if (flags_.events) {
    events_.emplace(*flags_.events, eventRows);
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
  for (std::uint64_t run = 0; run < firstRun_; ++run) {
    printer_.print(continuation_->finished()[run], batch_.planOf(run).swept);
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
  if (recorder_) {
    recorder_->commit();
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
  if (ambiguity_) {
    log(fmt::format("worldc: warning: a distance had no value at some ticks, as {}\n",
                    inert(*ambiguity_)));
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
                if (DeferredInterrupt::pending()) {
                  throw Interrupted();
                }
                if (recorder_) {
                  recorder_->observe(simulation);
                }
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
                if (recorder_) {
                  recorder_->finish(simulation);
                }
                if (bar) {
                  bar->advance(experiment_.ticks - simulation.clock().tick);
                }
              }};
}

void BatchJob::report(sim::RunResult result) {
  if (recorder_ && recorder_->divergence()) {
    result.violations.push_back(*recorder_->divergence());
  }
  const results::RunRecord record = recordOf(result);
  if (continuation_) {
    continuation_->add(record);
  }
  printer_.print(record, result.swept);
  ++reported_;
  ambiguity_ = ambiguity_ ? ambiguity_ : result.ambiguity;
  traced_ = traced_ || result.traceRows > 0;
  for (std::size_t i = 0; i < measured_.size(); ++i) {
    measured_[i] = measured_[i] || result.measures[i].value;
  }
}

}  // namespace worldc::cli
