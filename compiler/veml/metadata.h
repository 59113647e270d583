#pragma once

#include "worldc/format/model/metadata.h"
#include "worldc/validator/veml/value_reader.h"
#include "worldc/validator/veml/version.h"

namespace worldc::veml {

/// Those that WebVerse knows, in lower case.
std::span<const std::string_view> knownCapabilities();

Metadata readMetadata(const syntax::Element& element, Version version, ValueReader& values);

}  // namespace worldc::veml
