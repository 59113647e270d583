#pragma once

#include "worldc/validator/xml3d/element_reader.h"
#include "worldc/validator/xml3d/values.h"

namespace worldc::xml3d {

/// Reads `<float3>` and its kin, `<string>` or `<texture>`.
Values readValueElement(const ElementReader& reader, FieldType type);

}  // namespace worldc::xml3d
