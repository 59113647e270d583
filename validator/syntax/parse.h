#pragma once

#include "worldc/format/limits.h"
#include "worldc/validator/diagnostics/findings.h"
#include "worldc/validator/syntax/parse_options.h"

namespace worldc::syntax {

/// Gives a decoded source its tree.
void parse(Source& source, const ParseOptions& options);

/// Why the parser stopped, if that was at a limit.
std::optional<Finding> findPassedLimit(const Source& source, const Limits& limits);

Finding nestedTooDeeply(const Place& place, const Limits& limits);

}  // namespace worldc::syntax
