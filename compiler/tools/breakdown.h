#pragma once

// Which parts of a world account for its bytes, entities and triangles.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "worldc/format/file/world_file.h"

namespace worldc {

struct BreakdownItem {
  std::string name;  ///< Such as `file models/barn.glb` or `12 x model tree.glb`.
  std::uint64_t weight = 0;
};

struct Breakdown {
  std::uint64_t total = 0;
  std::vector<BreakdownItem> items;  ///< The heaviest first.

  std::span<const BreakdownItem> heaviest(std::size_t most) const {
    return std::span(items).first(std::min(most, items.size()));
  }
};

/// Bytes of the file. They add up to its size.
struct ByteTotals {
  std::uint64_t scene = 0;  ///< Entities, materials, metadata, and the file's own header.
  std::uint64_t terrain = 0;
  std::uint64_t meshes = 0;
  std::uint64_t files = 0;
  WORLDC_RECORD(ByteTotals, scene, terrain, meshes, files)
};

struct ByteBreakdown {
  ByteTotals shares;
  /// Estimates, as items that are packed together divide their section by their unpacked sizes.
  Breakdown items;
};

/// The entities of `world` itself are not looked at.
ByteBreakdown breakDownBytes(const World& world, const EntityTable& entities,
                             const WorldFileSummary& file);

/// The largest branches, of which those of one name count as one.
Breakdown breakDownEntities(const World& world);

/// By model, asset, shape or terrain, for all the entities that use it.
Breakdown breakDownTriangles(const Library& library, const EntityTable& entities);

}  // namespace worldc
