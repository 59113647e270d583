#pragma once

#include "worldc/cli/arguments.h"
#include "worldc/compiler/options.h"

namespace worldc::cli {

/// The flags that decide what a world file holds, and may hold.
void declareBakeFlags(const Arguments& arguments, CompileOptions& options);

}  // namespace worldc::cli
