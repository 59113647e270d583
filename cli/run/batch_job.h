#pragma once

#include <memory>
#include <optional>

#include "worldc/cli/command.h"
#include "worldc/cli/run/continuation.h"
#include "worldc/cli/run/progress_bar.h"
#include "worldc/cli/run/results.h"
#include "worldc/cli/run/run_recorder.h"
#include "worldc/cli/source_flags.h"

namespace worldc::cli {

/// Runs a batch, and writes all that the flags ask for.
class BatchJob {
 public:
  /// Opens every output, so that a long run cannot end in an unwritable file. The arguments must
  /// outlive it.
  BatchJob(const sim::Scene& scene, const sim::Batch& batch, const sim::Experiment& experiment,
           const RecordedRun& recorded, const RunFlags& flags, const SourceFlags& source);

  ExitStatus run();

 private:
  void continueFiles(std::string experiment);
  sim::BatchHooks hooks(ProgressBar* bar);
  void report(sim::RunResult result);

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
  std::optional<RunRecorder> recorder_;  ///< Of a single run.

  std::uint64_t firstRun_ = 0;
  std::uint64_t reported_ = 0;
  std::optional<std::string> ambiguity_;
  bool traced_ = false;
  std::vector<bool> measured_;  ///< Whether each measure has had a value in any run.
};

}  // namespace worldc::cli
