#pragma once

#include "worldc/format/model/metadata.h"
#include "worldc/validator/veml/value_reader.h"
#include "worldc/validator/veml/version.h"

namespace worldc::veml {

Metadata readMetadata(const syntax::Element& element, Version version, ValueReader& values);

}  // namespace worldc::veml
