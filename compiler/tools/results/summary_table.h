#pragma once

#include <string>

#include "worldc/compiler/tools/results/batch_summary.h"

namespace worldc::results {

/// Text and CSV have a row for each group and measure. JSON has a line for each group.
std::string formatSummary(const BatchSummary& summary, Format format);

}  // namespace worldc::results
