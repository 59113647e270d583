#pragma once

#include "worldc/compiler/xml3d/resolver.h"

namespace worldc::xml3d {

bool isLibrary(const Document& document);

/// The outermost definitions: all that they hold is checked with them.
std::vector<const Node*> definitionsIn(const Document& document);

/// Checks whatever in the input nothing drawn has reached. In a library its faults are as grave as
/// any; in a document that draws something, and in any web page, they are warnings.
/// Throws `PastLimit`.
void checkUnused(const Document& input, Resolver& resolver);

}  // namespace worldc::xml3d
