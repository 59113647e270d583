#pragma once

#include <memory>
#include <optional>

#include "worldc/cli/command.h"
#include "worldc/cli/run/continuation.h"
#include "worldc/cli/run/progress_bar.h"
#include "worldc/cli/run/results.h"
#include "worldc/cli/source_flags.h"
#include "worldc/runtime/state/hash_log.h"

namespace worldc::cli {

/// What a single run may start from, and be compared with.
struct RecordedRun {
  std::optional<sim::Snapshot> snapshot;
  std::optional<sim::HashLog> hashes;

  std::uint64_t firstTick() const { return snapshot ? snapshot->clock.tick : 0; }
};

/// Runs a batch, and writes all that the flags ask for.
class BatchJob {
 public:
  /// Opens every output, so that a long run cannot end in an unwritable file. The arguments must
  /// outlive it.
  BatchJob(const sim::Batch& batch, const sim::Experiment& experiment, const RecordedRun& recorded,
           const RunFlags& flags, const SourceFlags& source);

  ExitStatus run();

 private:
  void openRowFiles();
  sim::BatchHooks hooks(ProgressBar* bar);
  void observe(const sim::Simulation& simulation);
  void finish(const sim::Simulation& simulation);
  void report(sim::RunResult result);
  void writeHashHeader(std::uint64_t lastTick);
  void keepUnfinished();
  void logNotes() const;

  const sim::Batch& batch_;
  const sim::Experiment& experiment_;
  const RecordedRun& recorded_;
  const RunFlags& flags_;
  const SourceFlags& source_;

  ResultPrinter printer_;
  std::optional<Continuation> continuation_;
  std::optional<RowFile> trace_;
  std::optional<RowFile> events_;
  std::optional<OutputFile> save_;
  std::optional<OutputFile> hashes_;
  StringSink heldHashes_;  ///< With `--until`, the header has to wait for the last tick.

  std::optional<sim::Violation> divergence_;
  std::uint64_t firstRun_ = 0;
  std::uint64_t reported_ = 0;
  std::uint64_t lastTick_ = 0;
  bool traced_ = false;
  std::vector<bool> measured_;  ///< Whether each measure has had a value in any run.
};

}  // namespace worldc::cli
