#pragma once

// What happened in a run, in a form that can be looked at without the runtime.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "worldc/format/model/geometry.h"
#include "worldc/format/model/values.h"

namespace worldc {

struct Sighting {
  double seconds = 0;
  Pose pose;  ///< In the parent's space.
  Vec3 worldPosition;
};

/// An entity of the world, or a copy of one.
struct Actor {
  EntityIndex origin = EntityIndex::None;
  std::optional<std::size_t> parent;  ///< An earlier actor.
  std::string copySuffix;             ///< Such as `#7`.
  /// From its appearance on. Of a rest, only the two ends are kept.
  std::vector<Sighting> sightings;
  std::optional<double> goneAt;
};

using Recording = std::vector<Actor>;

}  // namespace worldc
