#pragma once

// The whole compiler. What `check` passes must build, be stored, read back equal, and be of use.

#include <string_view>

#include "worldc/compiler/compiler.h"

namespace worldc::fuzz {

/// Lowering every error that can be lowered lets faults reach the later steps.
Compilation compileLeniently(std::string_view name, std::string_view input, Goal goal,
                             Shortcuts shortcuts = Shortcuts::Take);

bool fuzzVeml(std::string_view input);
/// A library, an HTML page or an XHTML page, as its content says.
bool fuzzXml3d(std::string_view input);

/// Any script can be checked, and parsing it in parts gives the tree of one parse.
bool fuzzScripts(std::string_view input);

}  // namespace worldc::fuzz
