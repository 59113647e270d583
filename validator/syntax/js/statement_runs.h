#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "worldc/validator/syntax/js/tree.h"

namespace worldc::js {

/// A guess at a script's shape, from brackets and quotes alone.
struct StatementRuns {
  /// Whole statements that are worth parsing by themselves, in order. Each run ends before a `}`,
  /// or before a keyword that cannot go on with it.
  std::vector<Span> runs;
  /// The end of a bracket that is nested too deeply. There are then no runs.
  std::optional<std::size_t> tooDeep;
};

StatementRuns findStatementRuns(std::string_view text, std::size_t maxDepth);

}  // namespace worldc::js
