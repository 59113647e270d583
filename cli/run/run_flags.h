#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "worldc/cli/arguments.h"
#include "worldc/cli/run/length_flags.h"
#include "worldc/cli/terminal.h"
#include "worldc/compiler/tools/results/batch_summary.h"
#include "worldc/runtime/experiment/batch.h"

namespace worldc::cli {

/// The flags that only `run` has.
struct RunFlags {
  /// These are left out of `experiment`, as a snapshot or a hash file may supply them.
  LengthFlags length;
  std::optional<sim::SeedRange> seeds;
  sim::Experiment experiment;

  results::Format format = results::Format::Text;
  bool summary = false;
  std::optional<std::string> plot;
  std::optional<std::string> runs;
  std::optional<std::string> continued;
  std::optional<std::string> against;
  std::optional<std::string> events;
  std::optional<std::string> trace;
  std::optional<std::string> save;
  std::optional<std::string> resume;
  std::optional<std::string> hashes;
  std::optional<std::string> verify;

  void declare(const Arguments& arguments);

  /// Throws `Failure` if flags contradict one another, or an output would destroy another file.
  void check(const std::string& world, const std::optional<std::string>& scenario) const;

  /// Whether a file other than the results is written to standard output.
  bool fillsStandardOutput() const {
    return trace == "-" || events == "-" || plot == "-" || save == "-" || hashes == "-";
  }

  /// Whether the argument is a file of results, as there is a summary to make but nothing to run.
  bool readsResults() const {
    return (summary || plot) && !length.ticks && !length.duration && !verify;
  }
};

}  // namespace worldc::cli
