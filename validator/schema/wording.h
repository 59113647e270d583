#pragma once

#include <string>

#include "worldc/validator/diagnostics/findings.h"
#include "worldc/validator/schema/violations.h"

namespace worldc::schema {

/// The finding for a violation, in any language; each language then regrades or rewords the ones
/// that it knows better. Anything wrong with a behaviour is `bad-behaviour`.
Finding describeViolation(const Source& source, const Violation& violation);

/// `<title>`, `<entity xsi:type="mesh">`, or `<sim:falling>` with the prefix that its author uses.
std::string tagOf(const syntax::Element& element);

}  // namespace worldc::schema
