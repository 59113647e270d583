#pragma once

// Large scenes are mostly models that override the same few fields of the same asset, such as a
// colour. Once one has been resolved without a fault, and without any step reading its numbers,
// the others must come to the same but for theirs, and are not resolved at all.

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>

#include "worldc/compiler/xml3d/asset_table.h"
#include "worldc/compiler/xml3d/drawn.h"
#include "worldc/compiler/xml3d/variation.h"

namespace worldc::xml3d {

/// What a model came to, and what it cost towards the limits.
struct Precedent {
  AssetUse use;
  Variation variation;
  std::uint64_t meshCount = 0;
  std::uint64_t steps = 0;
};

/// Models that differ only in their floats.
struct Family {
  std::size_t resolvedCount = 0;
  std::optional<Precedent> precedent;
};

class Lookalikes {
 public:
  /// Null if the model does anything but override floats.
  Family* familyOf(const Node& model);

 private:
  std::string pattern_;  ///< Of the last model; kept for its room.
  std::unordered_map<std::string, Family> families_;
};

/// Nothing if the model's values may have reached a sub-asset.
std::optional<Variation> variationOf(const Table& model, const DrawnAsset& drawn);

}  // namespace worldc::xml3d
