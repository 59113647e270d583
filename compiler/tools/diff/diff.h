#pragma once

#include "worldc/compiler/tools/diff/change.h"
#include "worldc/format/model/world.h"

namespace worldc::diff {

/// Compares meaning, as worldc-diff(1) describes. Throws `Failure` if an array is damaged.
Diff compare(const World& before, const World& after, Tolerance tolerance = {});

/// Makes CRLF into LF in the embedded files that are text, as git may do on its way in and out.
void unifyLineEnds(World& world);

/// Gives each change its place in the sources, where that is known.
void locate(Diff& diff, const SourceLines& before, const SourceLines& after);

}  // namespace worldc::diff
