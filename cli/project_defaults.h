#pragma once

#include <span>
#include <string>
#include <vector>

#include "worldc/compiler/project/config.h"

namespace worldc::cli {

/// From the `worldc.toml` nearest to the first of these arguments that is a file or a folder, or
/// else to the current folder. None if that file is faulty, which compiling a source reports.
std::vector<FlagDefault> flagDefaultsNear(std::span<const std::string> arguments);

}  // namespace worldc::cli
