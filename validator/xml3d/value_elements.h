#pragma once

#include "worldc/validator/xml3d/element_reader.h"
#include "worldc/validator/xml3d/values.h"

namespace worldc::xml3d {

/// What becomes of `wrapS` and the other attributes that a texture had in XML3D 4.
enum class OldSampling : std::uint8_t { Read, Ignored };

/// Reads `<float3>` and its kin, `<string>` or `<texture>`.
Values readValueElement(const ElementReader& reader, FieldType type, OldSampling old);

}  // namespace worldc::xml3d
