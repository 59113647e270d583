#pragma once

#include <optional>

#include "worldc/cli/run/run_flags.h"
#include "worldc/format/support/files.h"
#include "worldc/runtime/state/hash_log.h"

namespace worldc::cli {

/// What a single run may start from, and be compared with.
struct RecordedRun {
  std::optional<sim::Snapshot> snapshot;
  std::optional<sim::HashLog> hashes;

  std::uint64_t firstTick() const { return snapshot ? snapshot->clock.tick : 0; }
};

/// Does `--save`, `--hashes` and `--verify`, for one run.
class RunRecorder {
 public:
  /// Opens the outputs. The arguments must outlive it.
  RunRecorder(const sim::Experiment& experiment, const RecordedRun& recorded,
              const RunFlags& flags);

  /// Call before the first tick and after each, and then `finish`.
  void observe(const sim::Simulation& simulation);
  void finish(const sim::Simulation& simulation);

  /// The first tick that differs from the recorded hashes.
  const std::optional<sim::Violation>& divergence() const { return divergence_; }

  /// Gives the files their names, and says how the verification went.
  void commit();

 private:
  void writeHashHeader(std::uint64_t lastTick);

  const sim::Experiment& experiment_;
  const RecordedRun& recorded_;
  const RunFlags& flags_;
  std::optional<OutputFile> save_;
  std::optional<OutputFile> hashes_;
  StringSink heldHashes_;  ///< With `--until`, the header has to wait for the last tick.
  std::optional<sim::Violation> divergence_;
  std::uint64_t lastTick_ = 0;
};

}  // namespace worldc::cli
