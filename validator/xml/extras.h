#pragma once

#include <vector>

#include "worldc/format/model/values.h"
#include "worldc/validator/xml/tree.h"

namespace worldc::xml {

/// Everything in `owner` that no reader has claimed, in order of path. It does not look into
/// claimed children for which `ownsItsExtras` holds, nor into behaviours.
std::vector<Extra> collectExtras(const Element& owner, bool (*ownsItsExtras)(const Element&));

}  // namespace worldc::xml
