#pragma once

#include "worldc/compiler/xml3d/resolver.h"

namespace worldc::xml3d {

/// Checks whatever in the input nothing drawn has reached. In a library its faults are as grave as
/// any; in a document that draws something, and in any web page, they are warnings.
/// Throws `PastLimit`.
void checkUnused(const Document& input, Resolver& resolver);

}  // namespace worldc::xml3d
