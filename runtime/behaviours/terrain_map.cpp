#include "worldc/runtime/behaviours/terrain_map.h"

#include <algorithm>
#include <cmath>

#include "worldc/runtime/identity.h"
#include "worldc/runtime/scene.h"
#include "worldc/runtime/space.h"

namespace worldc::sim {
namespace {

constexpr std::size_t kTerrainsPerLeaf = 2;

/// More than rounding can add to a coordinate or a height of that size.
double marginFor(double size) { return 1e-9 * (1 + std::abs(size)); }

}  // namespace

bool TerrainMap::refresh(const Registry& registry, const Scene* scene) {
  registry_ = &registry;
  std::vector<Placed> placed;
  registry.each([&](Ground /*tag*/, Origin origin, EntityId entity) {
    const Entity* authored = scene ? scene->find(origin.index) : nullptr;
    if (const auto* terrain = authored ? std::get_if<Terrain>(&authored->kind) : nullptr) {
      placed.push_back({entity, terrain, worldPosition(registry, entity)});
    }
  });
  if (placed == placed_) {
    return false;
  }
  sorted_ = placed_ = std::move(placed);
  entities_.clear();
  ceiling_ = std::numeric_limits<double>::lowest();
  for (const auto& [entity, terrain, corner] : placed_) {
    entities_.push_back(entity);
    const double top = highestSampleOf(*terrain);
    ceiling_ = std::max(ceiling_, corner.y + top + marginFor(std::abs(corner.y) + top));
  }
  boxes_.resize(4 * sorted_.size());
  if (!sorted_.empty()) {
    buildNode(0, sorted_);
  }
  return true;
}

double TerrainMap::highestSampleOf(const Terrain& terrain) {
  const auto [known, isNew] = highestSamples_.try_emplace(&terrain, 0);
  if (isNew && !terrain.heights.values.empty()) {
    for (const float sample : terrain.heights.values.floats()) {
      known->second = std::max<double>(known->second, std::abs(sample));
    }
  }
  return known->second;
}

TerrainMap::Box TerrainMap::buildNode(std::size_t node, std::span<Placed> terrains) {
  Box box{{terrains[0].corner.x, terrains[0].corner.z},
          {terrains[0].corner.x, terrains[0].corner.z}};
  for (const auto& [entity, terrain, corner] : terrains) {
    const double margin =
        marginFor(std::abs(corner.x) + std::abs(corner.z) + terrain->length + terrain->width);
    box = {{std::min(box.min.x, corner.x - margin), std::min(box.min.y, corner.z - margin)},
           {std::max(box.max.x, corner.x + terrain->length + margin),
            std::max(box.max.y, corner.z + terrain->width + margin)}};
  }
  if (terrains.size() > kTerrainsPerLeaf) {
    const auto axis = box.max.x - box.min.x > box.max.y - box.min.y ? &Vec3::x : &Vec3::z;
    const std::size_t half = terrains.size() / 2;
    std::ranges::nth_element(terrains, terrains.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const Placed& one) { return one.corner.*axis; });
    buildNode(2 * node + 1, terrains.first(half));
    buildNode(2 * node + 2, terrains.subspan(half));
  }
  return boxes_[node] = box;
}

template <class Visit>
void TerrainMap::forEachSurface(std::size_t node, std::span<const Placed> terrains, Vec3 position,
                                EntityId asker, Visit& visit) const {
  if (terrains.size() <= kTerrainsPerLeaf) {
    for (const auto& [entity, terrain, corner] : terrains) {
      const auto height = heightAt(*terrain, position.x - corner.x, position.z - corner.z);
      if (height && (asker == EntityId::None || !registry_->isWithin(entity, asker))) {
        visit(corner.y + *height);
      }
    }
    return;
  }
  if (const auto& [min, max] = boxes_[node];
      position.x >= min.x && position.x <= max.x && position.z >= min.y && position.z <= max.y) {
    forEachSurface(2 * node + 1, terrains.first(terrains.size() / 2), position, asker, visit);
    forEachSurface(2 * node + 2, terrains.subspan(terrains.size() / 2), position, asker, visit);
  }
}

std::optional<double> TerrainMap::floorAt(Vec3 position, EntityId asker) const {
  // Or rounding could sink a resting entity through one terrain onto the next.
  const double reach = position.y + 1e-9 * (1 + std::abs(position.y));
  std::optional<double> below;
  std::optional<double> overhead;
  const auto visit = [&](double surface) {
    std::optional<double>& highest = surface <= reach ? below : overhead;
    highest = std::max(highest.value_or(surface), surface);
  };
  forEachSurface(0, sorted_, position, asker, visit);
  return below ? below : overhead;
}

std::optional<double> TerrainMap::surfaceNearest(Vec3 position, EntityId asker) const {
  const auto remoteness = [&](double surface) {
    return std::pair(std::abs(surface - position.y), surface);
  };
  std::optional<double> nearest;
  const auto visit = [&](double surface) {
    nearest = nearest && remoteness(*nearest) < remoteness(surface) ? *nearest : surface;
  };
  forEachSurface(0, sorted_, position, asker, visit);
  return nearest;
}

}  // namespace worldc::sim
