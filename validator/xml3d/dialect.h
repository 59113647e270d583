#pragma once

#include <string_view>
#include <vector>

#include "worldc/format/model/record.h"
#include "worldc/validator/xml/parse.h"

namespace worldc::xml3d {

inline constexpr std::string_view kNamespace = "http://www.xml3d.org/2009/xml3d";
inline constexpr auto kNumberLists =
    words("float", "float2", "float3", "float4", "float4x4", "int", "int4", "bool");
inline constexpr auto kRepeatable =
    words("group", "mesh", "model", "asset", "data", "transform", "material", "shader");
/// A page and its scene above the nesting, and a mesh, its texture and its image below.
inline constexpr std::size_t kFixedLevels = 5;

inline xml::Dialect dialectWith(std::vector<xml::Edit> edits) {
  return {
      xml::Grammar::named("xml3d.xsd"), std::move(edits), kNumberLists, kRepeatable, kFixedLevels,
      xml::CdataInLists::Skipped};
}

}  // namespace worldc::xml3d
