#pragma once

#include <string>
#include <vector>

#include "worldc/format/media/render_scene.h"
#include "worldc/format/support/files.h"

namespace worldc {

/// Writes binary glTF 2.0, and gives what had to be left out, fit to print. Throws `Failure` if it
/// would pass that format's limit of 4 GiB.
std::vector<std::string> writeGlb(const RenderScene& scene, Sink& sink);

}  // namespace worldc
