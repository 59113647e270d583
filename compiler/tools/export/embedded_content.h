#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "worldc/compiler/tools/export/omissions.h"
#include "worldc/format/media/gltf_model.h"
#include "worldc/format/model/world.h"

namespace worldc {

/// What an embedded file or a `data:` URL holds. Throws `BadMedia`, saying why there is nothing.
Array contentAt(const World& world, std::string_view url);

/// The model there, with all of its buffers. Notes the images that it lacks. Throws `BadMedia`.
std::shared_ptr<const GltfModel> modelAt(const World& world, const std::string& url,
                                         Omissions& omissions);

}  // namespace worldc
