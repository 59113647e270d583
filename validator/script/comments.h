#pragma once

#include <span>

#include "worldc/validator/script/unit.h"

namespace worldc::script {

/// Hands the comments that are addressed to worldc over to `findings`.
void addSuppressions(std::span<const Unit* const> units, Findings& findings);

}  // namespace worldc::script
