#pragma once

#include <span>

#include "worldc/compiler/tools/diff/change.h"
#include "worldc/compiler/tools/preview/preview.h"

namespace worldc::diff {

/// The old world on the left and the new on the right, from one camera that frames the changes.
/// What was removed has a red outline, what was added a green one, and what else changed an orange
/// one. Models and textures come from the worlds' embedded files.
Preview drawChanges(const World& before, const World& after, std::span<const Change> changes);

/// From the top down. There must be some, all of one width.
Picture stacked(std::span<const Picture> rows);

}  // namespace worldc::diff
