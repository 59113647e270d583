#pragma once

#include <span>

#include "worldc/compiler/tools/diff/change.h"
#include "worldc/format/media/picture.h"

namespace worldc::diff {

/// A panel for each grid, from above, with its first row at the bottom. What rose is red and what
/// sank is blue, most strongly at the panel's largest difference; the rest is grey, by its value.
Picture drawHeatmap(std::span<const GridPair> grids);

}  // namespace worldc::diff
