#pragma once

#include <span>
#include <string>
#include <vector>

#include "worldc/compiler/workspace.h"
#include "worldc/format/model/world.h"

namespace worldc {

/// Reads and checks a VEML world's scripts and panels. Gives the URLs of the files that they may
/// load. `entityElements` has one for each entity.
std::vector<std::string> checkScripts(const Source& source, const World& world,
                                      std::span<const syntax::Element* const> entityElements,
                                      const Workspace& workspace);

}  // namespace worldc
