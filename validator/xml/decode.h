#pragma once

#include "worldc/validator/diagnostics/findings.h"
#include "worldc/validator/source.h"

namespace worldc::xml {

/// Turns the bytes in `source.text` into UTF-8, by their byte order mark or XML declaration.
/// Reports why, and returns false, if they are not text.
bool decode(Source& source, Findings& findings);

}  // namespace worldc::xml
