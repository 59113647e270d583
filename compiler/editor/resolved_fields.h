#pragma once

#include <string>

#include "worldc/compiler/editor/assets.h"

namespace worldc::editor {

/// Compiles an XML3D model, asset or mesh, and lists each mesh that it draws: its fields, material
/// and transforms, with the declaration that each came from. Says why, if it cannot be compiled.
std::string describeResolved(Snapshot& snapshot, const Declaration& drawn);

}  // namespace worldc::editor
