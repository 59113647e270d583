#pragma once

#include "worldc/format/media/render_scene.h"
#include "worldc/format/support/files.h"

namespace worldc {

/// Writes binary glTF 2.0. Throws `Failure` if it would pass that format's limit of 4 GiB.
void writeGlb(const RenderScene& scene, Sink& sink);

}  // namespace worldc
