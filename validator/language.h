#pragma once

#include <cstdint>
#include <optional>

#include "worldc/validator/diagnostics/findings.h"
#include "worldc/validator/source.h"
#include "worldc/validator/xml3d/host.h"

namespace worldc {

enum class Language : std::uint8_t { Veml, Xml3d };

/// Turns the bytes in `source.text` into UTF-8 and tells their language by their content.
/// Reports why, and gives nothing, if they are no world's source.
std::optional<Language> decodeAndIdentify(Source& source, Findings& findings);

/// What kind of file holds the XML3D of a decoded source; nothing if it has none.
std::optional<xml3d::Host> hostOfXml3d(const Source& source);

}  // namespace worldc
