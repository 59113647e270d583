#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "worldc/validator/diagnostics/findings.h"
#include "worldc/validator/source.h"

namespace worldc::syntax {

/// Turns the bytes in `source.text` into UTF-8, by their byte order mark, `<meta charset>` or XML
/// declaration. Adds why to `faults`, and returns false, if they are not text.
bool decode(Source& source, Faults& faults);

/// The reverse of `decode`. Nothing if the encoding lacks one of the characters.
std::optional<std::string> encode(std::string_view text, const Encoding& encoding);

}  // namespace worldc::syntax
