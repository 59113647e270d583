#pragma once

#include <unordered_set>

#include "worldc/validator/veml/document.h"

namespace worldc::veml {

/// Elements whose `xsi:type` is wrong or missing. Rules that depend on it pass over them.
using Mistyped = std::unordered_set<const syntax::Element*>;

/// Reports what the schema refuses, graded by what it does to the world.
Mistyped reportStructure(const Document& document, const ReadContext& context);

}  // namespace worldc::veml
