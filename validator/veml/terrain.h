#pragma once

#include "worldc/format/model/terrain.h"
#include "worldc/validator/veml/value_reader.h"

namespace worldc::veml {

/// The schema demands a layer, so ground without any is written as one blank layer with this mask.
inline constexpr std::string_view kPlaceholderMask = "1";

/// Reads a terrain entity, and checks its heights, layers and masks against each other.
Terrain readTerrain(const syntax::Element& element, ValueReader& values);

}  // namespace worldc::veml
