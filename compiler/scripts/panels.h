#pragma once

#include <set>
#include <string>

#include "worldc/compiler/workspace.h"

namespace worldc {

/// Adds all that the pages among `urls` load, directly or through their style sheets and scripts,
/// and warns of what is missing.
void addFilesOfPanels(std::set<std::string>& urls, const Workspace& workspace);

}  // namespace worldc
