#pragma once

#include "worldc/format/model/metadata.h"
#include "worldc/validator/veml/value_reader.h"

namespace worldc::veml {

Metadata readMetadata(const xml::Element& element, ValueReader& values);

}  // namespace worldc::veml
