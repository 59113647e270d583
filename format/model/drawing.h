#pragma once

// What a world's library comes to when it is drawn.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "worldc/format/model/world.h"

namespace worldc {

/// Stops growing at 2^62.
constexpr std::uint64_t addCounts(std::uint64_t a, std::uint64_t b) {
  constexpr std::uint64_t kMost = std::uint64_t{1} << 62;
  return std::min(std::min(a, kMost) + std::min(b, kMost), kMost);
}

/// The numbers in each of a mesh's positions. With two, Z is 0, and a fourth is not used.
std::size_t positionWidthOf(const Field& positions);

/// The lengths of a part's strips, or else the one count of all the vertices that it draws. They
/// never add up to more than it has.
std::vector<std::size_t> vertexRunsOf(const Library& library, const Part& part);

/// In VEML's space, which anchors a primitive at its lowest corner, but for spheres and capsules.
Bounds boundsOfShape(Shape shape);

/// The asset that an entity draws, if any.
AssetUse assetOf(const Kind& kind);

/// The parts in each asset of the library, hidden ones and its children's included.
std::vector<std::uint64_t> countParts(const Library& library);

/// The triangles of the visible parts in each asset, counted likewise.
std::vector<std::uint64_t> countTriangles(const Library& library);

/// The parts of the whole world.
std::uint64_t countParts(const World& world);

/// The box around the visible parts of each asset, in the space of whatever uses the asset.
/// Each level is boxed in turn, so a turned child makes it somewhat too large.
std::vector<std::optional<Bounds>> boundsOfAssets(const Library& library);

/// The same for one asset, from its vertices, unless it has too many parts to visit them all.
std::optional<Bounds> tightBoundsOf(const Library& library, AssetUse use);

/// `tightBoundsOf` for many assets of one library, with at most two passes over the whole of it.
class AssetMeasurer {
 public:
  explicit AssetMeasurer(const Library& library) : library_(library), parts_(countParts(library)) {}

  std::optional<Bounds> boundsOf(AssetUse use);

 private:
  const Library& library_;
  std::vector<std::uint64_t> parts_;
  std::vector<std::optional<Bounds>> looseBounds_;
};

struct DrawnPart {
  EntityIndex entity;
  std::span<const AssetUse> assets;  ///< From the entity's own inwards.
  Ref<Part> part;
  Ref<Material> material;
  Matrix matrix;  ///< To world space.
};

/// Visits every visible part of one asset, with matrices to the space of whatever uses it.
void forEachDrawnPart(const Library& library, AssetUse use,
                      const std::function<void(const DrawnPart&)>& visit);

/// Visits every visible part of every visible entity.
void forEachDrawnPart(const World& world, const std::function<void(const DrawnPart&)>& visit);

}  // namespace worldc
