#pragma once

#include <optional>

#include "worldc/compiler/lowered.h"
#include "worldc/compiler/workspace.h"

namespace worldc {

/// VEML maps straight onto the model, so what is left is to check the files that it names and to
/// bake in the XML3D assets among them.
std::optional<Lowered> lowerVeml(Source& source, const Workspace& workspace);

}  // namespace worldc
