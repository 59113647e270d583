#include "worldc/compiler/tools/summary.h"

#include <algorithm>
#include <unordered_set>

#include "worldc/compiler/tools/export/shapes.h"
#include "worldc/format/model/drawing.h"
#include "worldc/format/model/placement.h"
#include "worldc/format/model/walk.h"

namespace worldc {
namespace {

Bounds boundsOfTerrain(const Terrain& terrain) {
  const std::span<const float> heights = terrain.heights.values.floats();
  const auto [lowest, highest] =
      heights.empty() ? std::ranges::minmax({0.F}) : std::ranges::minmax(heights);
  return {{0, lowest, 0}, {terrain.length, highest, terrain.width}};
}

Bounds localBounds(const Kind& kind) {
  if (const auto* primitive = std::get_if<Primitive>(&kind)) {
    return boundsOfShape(primitive->shape);
  }
  const auto* terrain = std::get_if<Terrain>(&kind);
  return terrain ? boundsOfTerrain(*terrain) : Bounds{};
}

}  // namespace

WorldSummary summarize(const World& world) {
  WorldSummary summary;
  forEachWithin<Array>(world, [](const Array& array) { array.bytes(); });

  std::unordered_set<std::string_view> urls;
  forEachWithin<Url>(world, [&](const Url& url) { urls.insert(url.text); });
  urls.erase("");
  summary.resources = urls.size();

  const std::vector<Matrix> matrices = worldMatrices(world.entities);
  const std::vector<std::optional<Bounds>> assetBounds = boundsOfAssets(world.library);
  summary.meshes = countParts(world);
  std::vector<std::uint64_t> depths;
  for (const Entity& entity : world.entities) {
    if (const Ref<Asset> asset = assetOf(entity.kind).asset; asset && assetBounds[asset.offset()]) {
      include(summary.bounds, *assetBounds[asset.offset()], matrices[depths.size()]);
    } else if (!isInterfaceElement(entity.kind)) {
      include(summary.bounds, localBounds(entity.kind), matrices[depths.size()]);
    }
    depths.push_back(entity.parent == EntityIndex::None ? 1 : depths[offsetOf(entity.parent)] + 1);
    summary.depth = std::max(summary.depth, depths.back());
    ++summary.kinds[kindName(entity.kind)];
    summary.behaviours += entity.behaviours.size();
    if (const auto* terrain = std::get_if<Terrain>(&entity.kind)) {
      summary.terrainSamples += terrain->heights.values.size();
    }
  }
  return summary;
}

}  // namespace worldc
