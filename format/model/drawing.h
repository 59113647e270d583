#pragma once

// What a world's library comes to when it is drawn.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "worldc/format/model/world.h"

namespace worldc {

/// The asset that an entity draws, if any.
AssetUse assetOf(const Kind& kind);

/// The parts in each asset of the library, hidden ones and its children's included. A count stops
/// growing at 2^62.
std::vector<std::uint64_t> countParts(const Library& library);

/// The same for the whole world.
std::uint64_t countParts(const World& world);

/// The box around the visible parts of each asset, in the space of whatever uses the asset.
/// Each level is boxed in turn, so a turned child makes it somewhat too large.
std::vector<std::optional<Bounds>> boundsOfAssets(const Library& library);

/// The same for one asset, from its vertices, unless it has too many parts to visit them all.
std::optional<Bounds> tightBoundsOf(const Library& library, AssetUse use);

struct DrawnPart {
  EntityIndex entity;
  std::span<const AssetUse> assets;  ///< From the entity's own inwards.
  Ref<Part> part;
  Ref<Material> material;
  Matrix matrix;  ///< To world space.
};

/// Visits every visible part of every visible entity.
void forEachDrawnPart(const World& world, const std::function<void(const DrawnPart&)>& visit);

}  // namespace worldc
