#pragma once

#include <span>
#include <string>

#include "worldc/cli/command.h"
#include "worldc/cli/diff/comparison.h"

namespace worldc::cli {

/// Compares each world at or below the paths between the two ends of a range of git revisions.
ExitStatus compareRevisions(const std::string& range, std::span<const std::string> paths,
                            const SourceFlags& flags, WorldComparer& comparer);

}  // namespace worldc::cli
