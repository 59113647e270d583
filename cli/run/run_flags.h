#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "worldc/cli/arguments.h"
#include "worldc/cli/run/length_flags.h"
#include "worldc/cli/terminal.h"
#include "worldc/runtime/experiment/batch.h"

namespace worldc::cli {

/// The flags that only `run` has.
struct RunFlags {
  /// These are left out of `experiment`, as a snapshot or a hash file may supply them.
  LengthFlags length;
  std::optional<sim::SeedRange> seeds;
  sim::Experiment experiment;

  OutputFormat format = OutputFormat::Text;
  std::optional<std::string> trace;
  std::optional<std::string> save;
  std::optional<std::string> resume;
  std::optional<std::string> hashes;
  std::optional<std::string> verify;

  void declare(const Arguments& arguments);

  /// Throws `Failure` if flags contradict one another, or an output would destroy another file.
  void check(const std::string& world, const std::optional<std::string>& scenario) const;

  /// Whether a file other than the results is written to standard output.
  bool fillsStandardOutput() const { return trace == "-" || save == "-" || hashes == "-"; }
};

}  // namespace worldc::cli
