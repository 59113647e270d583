#pragma once

#include <vector>

#include "worldc/validator/read_context.h"
#include "worldc/validator/source.h"

namespace worldc::veml {

/// The next changes on the way to VEML 3.0 as its official schema has it, none of which changes
/// the world: first the names, and then the defaults that the schema wants written out. Empty when
/// that is done, or if the parsed source cannot be read. The order of children is left to their
/// fix.
std::vector<Replacement> upgradeSteps(Source& source, const Limits& limits);

/// Reports what an upgraded source still holds that only the official schema, or only WebVerse,
/// has no place for.
void reportUpgradeLeftovers(Source& source, const ReadContext& context);

}  // namespace worldc::veml
