#pragma once

#include "worldc/compiler/tools/diff/change.h"
#include "worldc/format/model/world.h"

namespace worldc::diff {

/// Compares meaning, as worldc-diff(1) describes. Throws `Failure` if an array is damaged.
Diff compare(const World& before, const World& after, Tolerance tolerance = {});

/// Gives each change its place in the sources, where that is known.
void locate(Diff& diff, const SourceLines& before, const SourceLines& after);

}  // namespace worldc::diff
