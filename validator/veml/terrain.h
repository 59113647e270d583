#pragma once

#include "worldc/format/model/terrain.h"
#include "worldc/validator/veml/value_reader.h"

namespace worldc::veml {

/// Reads a terrain entity, and checks its heights, layers and masks against each other.
Terrain readTerrain(const xml::Element& element, ValueReader& values);

}  // namespace worldc::veml
