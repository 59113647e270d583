#pragma once

#include <string_view>

#include "worldc/format/model/world.h"

namespace worldc {

/// What an embedded file or a `data:` URL holds. Throws `BadMedia`, saying why there is nothing.
Array contentAt(const World& world, std::string_view url);

}  // namespace worldc
