#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "worldc/validator/syntax/js/parser.h"

namespace worldc::js {

/// Parses runs of statements side by side, which also keeps tree-sitter's large trees short-lived.
/// Gives the same nodes and comments as one parse of the whole, or else nothing: if the text has an
/// error, or the runs were guessed wrongly.
std::optional<Tree> parseInRuns(std::string_view text, std::span<const Span> spans,
                                const ParseOptions& options);

}  // namespace worldc::js
