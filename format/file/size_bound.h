#pragma once

#include <cstdint>

#include "worldc/format/model/world.h"

namespace worldc {

/// No less than `unpackedSizeOf`, and found in a small part of its time.
std::uint64_t mostUnpackedSizeOf(const World& world);

}  // namespace worldc
