#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>

#include "worldc/format/model/world_view.h"

namespace worldc {

/// A world at a glance.
struct WorldSummary {
  std::map<std::string_view, std::uint64_t> kinds;  ///< Entities of each kind.
  std::uint64_t depth = 0;
  std::uint64_t behaviours = 0;
  std::uint64_t resources = 0;  ///< Distinct URLs.
  std::uint64_t terrainSamples = 0;
  std::uint64_t meshes = 0;  ///< Those that the library gives, counted for each use.
  /// Around every entity's position, primitive, terrain and library mesh, in world space.
  /// Models in files of their own count as points, and interface elements not at all.
  std::optional<Bounds> bounds;
};

/// Reads every array, and so throws `Failure` if any part of a stored world is damaged.
WorldSummary summarize(const WorldView& view);

}  // namespace worldc
