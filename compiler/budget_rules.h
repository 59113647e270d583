#pragma once

#include <vector>

#include "worldc/compiler/budget.h"
#include "worldc/format/file/world_file.h"
#include "worldc/validator/diagnostics/findings.h"

namespace worldc {

/// Reports each part of the budget that the world is over, with its heaviest items. `packed` is
/// needed only for a budget of bytes.
void checkBudget(const World& world, const std::optional<PackedWorld>& packed, const Budget& budget,
                 const Place& place, Findings& findings);

}  // namespace worldc
