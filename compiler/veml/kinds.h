#pragma once

#include "worldc/format/model/kinds.h"
#include "worldc/validator/veml/value_reader.h"

namespace worldc::veml {

/// Reads what is particular to the entity's `xsi:type`; an entity without one is a container.
Kind readKind(const syntax::Element& element, ValueReader& values);

}  // namespace worldc::veml
