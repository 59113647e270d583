#pragma once

#include "worldc/format/limits.h"
#include "worldc/format/model/record.h"
#include "worldc/validator/schema/grammar.h"
#include "worldc/validator/syntax/parse_options.h"

namespace worldc::xml3d {

/// A page and its scene above the nesting, and a mesh, its texture and its image below.
inline constexpr std::size_t kFixedLevels = 5;

inline const schema::Grammar& grammar() { return schema::Grammar::named("xml3d.xsd"); }

inline syntax::ParseOptions parseOptions(syntax::Markup markup, const Limits& limits) {
  static constexpr auto kNumberLists =
      words("float", "float2", "float3", "float4", "float4x4", "int", "int4", "bool");
  // HTML leaves tags open around a scene, which is held to the limit on its own.
  const std::size_t leeway = markup == syntax::Markup::Html ? 4 : 1;
  return {markup, leeway * (limits.depth + kFixedLevels), kNumberLists,
          syntax::CdataInLists::Skipped};
}

}  // namespace worldc::xml3d
