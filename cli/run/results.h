#pragma once

#include <string>

#include "worldc/cli/terminal.h"
#include "worldc/runtime/experiment/batch.h"

namespace worldc::cli {

/// One line.
std::string formatResult(const sim::RunResult& result, OutputFormat format);

/// A line for each expectation that failed.
std::string formatViolations(const sim::RunResult& result, const Palette& palette);

}  // namespace worldc::cli
