#pragma once

// Large scenes are mostly models that override the same few fields of the same asset, such as a
// colour. Once one has been resolved without a fault, and without any step reading its numbers,
// the others must come to the same but for theirs, and are not resolved at all.

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "worldc/compiler/xml3d/asset_table.h"
#include "worldc/compiler/xml3d/drawn.h"

namespace worldc::xml3d {

/// What a model came to.
struct Precedent {
  AssetUse use;
  std::vector<VaryingPart> parts;
  std::uint64_t meshCount = 0;
  std::uint64_t fieldCount = 0;  ///< In those parts.
};

class Lookalikes {
 public:
  /// The place for what this model and its like come to. It is null if the model does anything but
  /// override floats, which the rules for meshes count but never read.
  std::optional<Precedent>* precedentFor(const Node& model);

 private:
  std::string pattern_;  ///< Of the last model; kept for its room.
  std::unordered_map<std::string, std::optional<Precedent>> precedents_;
};

/// Nothing if the model's values may have reached a sub-asset.
std::optional<Precedent> precedentOf(const Table& model, const DrawnAsset& drawn, AssetUse use);

}  // namespace worldc::xml3d
