#pragma once

#include <span>

#include "worldc/tests/fuzz/target.h"

namespace worldc::fuzz {

std::span<const Target> allTargets();

/// Where a search starts.
Inputs seedsOf(const Target& target);

}  // namespace worldc::fuzz
