#pragma once

#include <unordered_set>

#include "worldc/validator/diagnostics/findings.h"
#include "worldc/validator/veml/version.h"
#include "worldc/validator/xml/tree.h"

namespace worldc::veml {

/// Elements whose `xsi:type` is wrong or missing. Rules that depend on it pass over them.
using Mistyped = std::unordered_set<const xml::Element*>;

/// Reports what the schema refuses, graded by what it does to the world.
Mistyped reportStructure(const xml::Tree& tree, Version version, Findings& findings);

}  // namespace worldc::veml
