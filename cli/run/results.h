#pragma once

#include <memory>
#include <optional>
#include <string>

#include "worldc/cli/run/run_flags.h"
#include "worldc/compiler/tools/results/batch_summary.h"
#include "worldc/format/support/files.h"
#include "worldc/runtime/experiment/batch.h"

namespace worldc::cli {

results::RunRecord recordOf(const sim::RunResult& result);

/// Prints a line for each run, or else their summary, and draws the plot.
class ResultPrinter {
 public:
  /// Opens the outputs, so that a long batch cannot end in an unwritable file.
  ResultPrinter(const RunFlags& flags, const Palette& errorPalette);

  /// The header of CSV. `plan` need only have the keys and the names of the measures.
  void printHeader(const sim::RunResult& plan);
  /// With its failures. `swept` has its values as the user wrote them.
  void print(const results::RunRecord& record, std::span<const sim::Setting> swept);
  /// Takes a run that was printed at another time into account.
  void recall(const results::RunRecord& record);

  /// Prints the summary and draws the plot, if they are wanted. Returns that summary.
  results::BatchSummary finish();

  bool anyFailed() const { return anyFailed_; }

 private:
  void write(std::string_view text);

  const RunFlags& flags_;
  Palette errorPalette_;
  std::unique_ptr<OutputFile> output_;  ///< Null if the results go to standard error.
  std::unique_ptr<OutputFile> plot_;
  results::Summarizer summarizer_;
  bool anyFailed_ = false;
};

}  // namespace worldc::cli
