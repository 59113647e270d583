#pragma once

#include <functional>
#include <vector>

#include "worldc/format/model/values.h"
#include "worldc/validator/xml/tree.h"

namespace worldc::xml {

using OwnsItsExtras = std::function<bool(const Element&)>;

/// Everything in `owner` that no reader has claimed, in order of path. It looks neither into
/// behaviours nor into elements that have extras of their own.
std::vector<Extra> collectExtras(const Source& source, const Element& owner,
                                 const OwnsItsExtras& ownsItsExtras);

}  // namespace worldc::xml
