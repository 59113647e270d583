#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "worldc/cli/run/results.h"
#include "worldc/cli/run/row_file.h"

namespace worldc::cli {

/// The file of `--continue`, which has a line of JSON for each finished run of a batch.
class Continuation {
 public:
  /// Gives the finished runs to `printer`. Throws `Failure` unless they are the first of this
  /// batch, which it confirms by repeating the last of them. It changes no file.
  Continuation(std::string file, const sim::Batch& batch, unsigned threads, ResultPrinter& printer);

  std::uint64_t finishedRuns() const { return finished_; }

  /// How much of the partial file of a trace or of events belongs to the finished runs. Nothing if
  /// the whole batch and that file are finished. Throws `Failure` if their rows are lost.
  std::optional<std::uint64_t> finishedBytesOf(const std::string& rowFile) const;

  /// Drops a last line that was cut short, and gets ready to `add`.
  void open() { lines_ = std::make_unique<AppendedFile>(file_, wholeBytes_); }
  void add(const sim::RunResult& result) { lines_->write(results::jsonLineOf(recordOf(result))); }

 private:
  std::string file_;
  const sim::Batch& batch_;
  std::uint64_t finished_ = 0;
  std::uint64_t wholeBytes_ = 0;
  std::unique_ptr<AppendedFile> lines_;
};

}  // namespace worldc::cli
