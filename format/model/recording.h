#pragma once

// What happened in a run, in a form that can be looked at without the runtime.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "worldc/format/model/geometry.h"
#include "worldc/format/model/values.h"

namespace worldc {

struct PoseSample {
  double seconds = 0;
  Pose pose;  ///< In the parent's space.
  Vec3 worldPosition;
};
using Sighting = PoseSample;  ///< Its name in release 0.1.

/// An entity of the world, or a copy of one.
struct Track {
  EntityIndex origin = EntityIndex::None;
  std::optional<std::size_t> parent;  ///< An earlier track.
  std::string copySuffix;             ///< Such as `#7`.
  /// From its appearance on. Of a rest, only the two ends are kept.
  std::vector<PoseSample> sightings;
  std::optional<double> goneAt;
};
using Actor = Track;  ///< Its name in release 0.1.

using Recording = std::vector<Track>;

}  // namespace worldc
