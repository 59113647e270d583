#pragma once

#include "worldc/compiler/xml3d/resolver.h"
#include "worldc/format/model/kinds.h"

namespace worldc::xml3d {

/// 4.x and 5.x markup both lower to what 5.x has.
SceneLight lowerLight(const Node& node, Resolver& resolver);
View lowerView(const Node& node, Resolver& resolver);

}  // namespace worldc::xml3d
