#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "worldc/format/limits.h"
#include "worldc/validator/diagnostics/findings.h"
#include "worldc/validator/source.h"
#include "worldc/validator/syntax/parse_options.h"

namespace worldc {

enum class Language : std::uint8_t { Veml, Xml3d };

/// Decodes the source's bytes, tells their language by their content, and parses them.
/// Adds why to `faults`, and gives nothing, if they are no world's source.
std::optional<Language> parseSource(Source& source, const Limits& limits, Faults& faults);

/// Loads the grammar that a source with this start will need, so that its parser need not wait.
void preloadGrammar(const std::function<std::string()>& readStart);

/// What kind of file holds the XML3D of a decoded source; nothing if it has none.
std::optional<syntax::Markup> markupOfXml3d(const Source& source);

}  // namespace worldc
