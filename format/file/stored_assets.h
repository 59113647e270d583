#pragma once

// Most models are an asset with a few fields overridden, and format 2 stores them as just that.
// The overrides are worked out from the library alone, so a world has one stored form, and one
// hash, whether it comes from a source or from another world file.

#include <cstdint>
#include <functional>
#include <vector>

#include "worldc/format/model/library.h"

namespace worldc {

struct FieldOverride {
  Ref<Field> field;  ///< It replaces any field of its name.
  bool removed = false;
  std::vector<std::uint32_t> parts;  ///< Positions within the asset. Empty for all of them.
  WORLDC_RECORD(FieldOverride, field, removed, parts)
};

/// Assets that differ in little but their fields.
struct AssetGroup;

struct ReusedPart {
  std::uint32_t position = 0;  ///< Within the asset.
  Ref<Part> part;              ///< One that comes earlier in the library.
  WORLDC_RECORD(ReusedPart, position, part)
};

/// The base of its group, with some parts replaced by earlier ones, and with a new part in place of
/// each that an override applies to.
struct StoredAsset {
  Ref<AssetGroup> group;
  std::vector<ReusedPart> reused;
  std::vector<FieldOverride> overrides;
  WORLDC_RECORD(StoredAsset, group, reused, overrides)

  /// If so, it is instead the next of the bases, and becomes the base of its group.
  bool isBase() const { return reused.empty() && overrides.empty(); }
};

struct StoredAssets {
  std::vector<Part> parts;  ///< Those of the library that no override makes.
  std::vector<Asset> bases;
  std::vector<StoredAsset> assets;  ///< One for each of the library's.
  WORLDC_RECORD(StoredAssets, parts, bases, assets)
};

StoredAssets storeAssets(const Library& library);

/// Is told what applying overrides adds to the world's size, and may throw.
using ChargeBytes = std::function<void(std::uint64_t)>;

/// Checks all that `expandAssets` relies on, other than references to fields, and gives the base of
/// each asset. Throws `Damage`.
std::vector<const Asset*> checkAssets(const StoredAssets& stored, const ChargeBytes& charge);

/// Fills the parts and the assets of a library that has its fields.
void expandAssets(const StoredAssets& stored, Library& library);

}  // namespace worldc
