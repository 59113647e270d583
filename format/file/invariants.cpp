#include "worldc/format/file/invariants.h"

#include <vector>

#include "worldc/format/file/damage.h"

namespace worldc {
namespace {

void checkDocumentOrder(const std::vector<Entity>& entities) {
  std::vector<EntityIndex> ancestors{EntityIndex::None};
  for (std::size_t offset = 0; offset < entities.size(); ++offset) {
    while (!ancestors.empty() && ancestors.back() != entities[offset].parent) {
      ancestors.pop_back();
    }
    if (ancestors.empty()) {
      throw Damage("its entities are not in document order");
    }
    ancestors.push_back(entityAt(offset));
  }
}

void checkGrid(const Grid& grid) {
  if (grid.values.scalar() != Scalar::Float32 ||
      grid.values.size() != std::uint64_t{grid.rows} * grid.columns) {
    throw Damage("a terrain grid does not match its array");
  }
}

void checkTerrain(const Terrain& terrain) {
  checkGrid(terrain.heights);
  for (const TerrainLayer& layer : terrain.layers) {
    checkGrid(layer.weights);
  }
  const Grid& heights = terrain.heights;
  if (terrain.length <= 0 || terrain.width <= 0 ||
      (!heights.values.empty() && (heights.rows < 2 || heights.columns < 2))) {
    throw Damage("a terrain covers no ground");
  }
}

}  // namespace

void checkInvariants(const World& world) {
  checkDocumentOrder(world.entities);
  for (const Entity& entity : world.entities) {
    if (const auto* terrain = std::get_if<Terrain>(&entity.kind)) {
      checkTerrain(*terrain);
    }
  }
}

}  // namespace worldc
