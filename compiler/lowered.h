#pragma once

#include <optional>
#include <string>
#include <vector>

#include "worldc/format/media/keyframes.h"
#include "worldc/format/model/origins.h"
#include "worldc/format/model/world.h"
#include "worldc/validator/sim/behaviours.h"

namespace worldc {

/// What each language lowers to. The steps after it are the same for all.
struct Lowered {
  World world;
  std::vector<sim::AuthoredBehaviour> behaviours;
  std::optional<Origins> origins;
  std::vector<std::string> furtherUrls;  ///< Of the files that scripts and panels may load.
  SourceLines lines;
  Keyframes keyframes;
};

}  // namespace worldc
