#pragma once

#include <functional>
#include <vector>

#include "worldc/format/model/values.h"
#include "worldc/validator/source.h"
#include "worldc/validator/syntax/node_set.h"

namespace worldc {

using OwnsItsExtras = std::function<bool(const syntax::Element&)>;

/// Everything in `owner` that no reader has claimed, in order of path. It looks neither into
/// behaviours nor into elements that have extras of their own.
std::vector<Extra> collectExtras(const Source& source, const syntax::Element& owner,
                                 const syntax::NodeSet& claimed,
                                 const OwnsItsExtras& ownsItsExtras);

}  // namespace worldc
