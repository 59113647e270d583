#pragma once

#include <optional>

#include "worldc/compiler/lowered.h"
#include "worldc/compiler/workspace.h"
#include "worldc/validator/xml3d/document.h"

namespace worldc {

/// Lowers the element that `workspace.request.fragment` names, or else the first scene.
std::optional<Lowered> lowerXml3d(Source& source, const Workspace& workspace);

}  // namespace worldc
