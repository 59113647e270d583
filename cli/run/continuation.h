#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "worldc/cli/run/results.h"
#include "worldc/cli/run/row_file.h"

namespace worldc::cli {

/// A digest of all that decides a run's result and its rows, but for its seed and swept values.
std::string identifyExperiment(const World& world, const sim::Experiment& experiment,
                               const RunFlags& flags);

/// Keeps other processes that ask for the same lock away from a file, which it creates if need be.
class FileLock {
 public:
  /// Throws `Failure` if another has it.
  explicit FileLock(const std::string& file);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  int descriptor_;
};

/// The file of `--continue`, which has a line of JSON for each finished run of a batch.
class Continuation {
 public:
  /// Throws `Failure` unless the file's runs are the first of this batch.
  Continuation(std::string file, std::string experiment, const sim::Batch& batch, unsigned threads);

  std::span<const results::RunRecord> finished() const { return finished_; }

  /// Where a trace or a file of events has the rows of the finished runs. Throws `Failure` if they
  /// are lost.
  KeptRows finishedRowsOf(const std::string& rowFile) const;

  /// Drops a last line that was cut short, and gets ready to `add`.
  void open() { lines_ = std::make_unique<AppendedFile>(file_, wholeBytes_); }
  void add(results::RunRecord record);

 private:
  void accept(results::RunRecord record);
  void repeatLastRun(unsigned threads) const;

  std::string file_;
  std::string experiment_;
  const sim::Batch& batch_;
  FileLock lock_{file_};
  std::vector<results::RunRecord> finished_;
  std::uint64_t wholeBytes_ = 0;
  std::unique_ptr<AppendedFile> lines_;
};

}  // namespace worldc::cli
