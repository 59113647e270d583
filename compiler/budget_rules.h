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

/// Warns if a world file is within its budget of bytes only because it leaves out `referenced`
/// bytes of local files, which a visitor must load too.
void checkReferencedBytes(const PackedWorld& packed, std::uint64_t referenced, std::uint64_t most,
                          const Place& place, Findings& findings);

}  // namespace worldc
