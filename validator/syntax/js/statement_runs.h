#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "worldc/validator/syntax/js/tree.h"

namespace worldc::js {

/// Guesses, from brackets and quotes alone, at stretches of whole statements that are worth parsing
/// by themselves. They are in order and do not overlap. Each ends before a `}`, or before a keyword
/// that cannot go on with it. There are none if brackets nest deeper than `maxDepth`.
std::vector<Span> findStatementRuns(std::string_view text, std::size_t maxDepth);

}  // namespace worldc::js
