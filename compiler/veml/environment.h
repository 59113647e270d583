#pragma once

#include "worldc/format/model/environment.h"
#include "worldc/validator/veml/value_reader.h"
#include "worldc/validator/veml/version.h"

namespace worldc::veml {

/// The background and the effects; entities are read apart.
Environment readEnvironment(const syntax::Element& element, Version version, ValueReader& values);

}  // namespace worldc::veml
