#pragma once

#include <string>

#include "worldc/compiler/repair/edited_text.h"

namespace worldc {

/// The edits as a unified diff, which `patch -p0` applies. Empty if nothing changed.
std::string patchOf(const std::string& file, const EditedText& text);

}  // namespace worldc
