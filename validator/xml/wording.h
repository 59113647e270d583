#pragma once

#include <string>

#include "worldc/validator/diagnostics/findings.h"
#include "worldc/validator/xml/violations.h"

namespace worldc::xml {

/// The finding for a violation, in any language; each language then regrades or rewords the ones
/// that it knows better. Anything wrong with a behaviour is `bad-behaviour`.
Finding describeViolation(const Tree& tree, const Violation& violation);

/// `<title>`, `<entity xsi:type="mesh">`, or `<sim:falling>` with the prefix that its author uses.
std::string tagOf(const Source& source, const Element& element);

}  // namespace worldc::xml
