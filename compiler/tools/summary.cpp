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

WorldSummary summarize(const WorldView& view) {
  std::unordered_set<std::string> urls;
  const auto survey = [&](const auto& part) {
    forEachWithin<Array>(part, [](const Array& array) { array.bytes(); });
    forEachWithin<Url>(part, [&](const Url& url) { urls.insert(url.text); });
  };
  const World& world = view.withoutEntities();
  survey(world);

  WorldSummary summary;
  const std::vector<std::optional<Bounds>> assetBounds = boundsOfAssets(world.library);
  const std::vector<std::uint64_t> partCounts = countParts(world.library);
  std::vector<std::pair<EntityIndex, Matrix>> ancestors;
  view.entities().forEach([&](EntityIndex index, const Entity& entity) {
    survey(entity);
    while (!ancestors.empty() && ancestors.back().first != entity.parent) {
      ancestors.pop_back();
    }
    const Matrix matrix =
        worldMatrix(entity, ancestors.empty() ? nullptr : &ancestors.back().second);
    ancestors.emplace_back(index, matrix);
    const Ref<Asset> asset = assetOf(entity.kind).asset;
    if (asset && assetBounds[asset.offset()]) {
      include(summary.bounds, *assetBounds[asset.offset()], matrix);
    } else if (!isInterfaceElement(entity.kind)) {
      include(summary.bounds, localBounds(entity.kind), matrix);
    }
    summary.meshes = addCounts(summary.meshes, asset ? partCounts[asset.offset()] : 0);
    summary.depth = std::max<std::uint64_t>(summary.depth, ancestors.size());
    ++summary.kinds[kindName(entity.kind)];
    summary.behaviours += entity.behaviours.size();
    if (const auto* terrain = std::get_if<Terrain>(&entity.kind)) {
      summary.terrainSamples += terrain->heights.values.size();
    }
  });
  urls.erase("");
  summary.resources = urls.size();
  return summary;
}

}  // namespace worldc
