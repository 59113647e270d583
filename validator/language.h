#pragma once

#include <cstdint>
#include <optional>

#include "worldc/validator/diagnostics/findings.h"
#include "worldc/validator/source.h"

namespace worldc {

enum class Language : std::uint8_t { Veml };

/// Turns the bytes in `source.text` into UTF-8 and tells their language by their content.
/// Reports why, and gives nothing, if they are no world's source.
std::optional<Language> decodeAndIdentify(Source& source, Findings& findings);

}  // namespace worldc
