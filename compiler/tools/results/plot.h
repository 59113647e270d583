#pragma once

#include <string>

#include "worldc/compiler/tools/results/batch_summary.h"

namespace worldc::results {

/// An SVG picture with a chart for each measure. The key that has the most values runs along X, and
/// each combination of the others is a series.
std::string plotSummary(const BatchSummary& summary);

}  // namespace worldc::results
