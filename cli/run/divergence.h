#pragma once

// Where two runs, or two snapshots, first differ.

#include <memory>
#include <string>

#include "worldc/cli/command.h"
#include "worldc/cli/source_flags.h"
#include "worldc/cli/terminal.h"
#include "worldc/runtime/experiment/batch.h"

namespace worldc::cli {

struct NamedScene {
  std::string name;
  std::shared_ptr<const sim::Scene> scene;
};

/// Steps both with the experiment's first seed, its rate and its settings, and prints the outcome.
ExitStatus compareRuns(const NamedScene& first, const NamedScene& second,
                       const sim::Experiment& experiment, OutputFormat format);

/// Reads the two files, and prints the outcome.
ExitStatus compareSnapshots(const std::string& first, const std::string& second,
                            const SourceFlags& flags, OutputFormat format);

}  // namespace worldc::cli
