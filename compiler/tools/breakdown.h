#pragma once

// What makes a world heavy.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "worldc/format/file/world_file.h"

namespace worldc {

struct WeighedItem {
  std::string name;  ///< Such as `file models/barn.glb` or `12 x model tree.glb`.
  std::uint64_t weight = 0;
};

struct Weights {
  std::uint64_t total = 0;
  std::vector<WeighedItem> items;  ///< The heaviest first.

  std::span<const WeighedItem> heaviest(std::size_t most) const {
    return std::span(items).first(std::min(most, items.size()));
  }
};

/// Bytes of the file. They add up to its size.
struct ByteShares {
  std::uint64_t scene = 0;  ///< Entities, materials, metadata, and the file's own header.
  std::uint64_t terrain = 0;
  std::uint64_t meshes = 0;
  std::uint64_t files = 0;
  WORLDC_RECORD(ByteShares, scene, terrain, meshes, files)
};

struct ByteWeights {
  ByteShares shares;
  /// Estimates, as items that are packed together divide their section by their unpacked sizes.
  Weights items;
};

ByteWeights weighBytes(const World& world, const WorldFileSummary& file);

/// The largest branches, of which those of one name count as one.
Weights weighEntities(const World& world);

/// By model, asset, shape or terrain, for all the entities that use it.
Weights weighTriangles(const World& world);

}  // namespace worldc
