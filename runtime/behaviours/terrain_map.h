#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "worldc/format/model/geometry.h"
#include "worldc/runtime/ecs/registry.h"

namespace worldc {
struct Terrain;
}

namespace worldc::sim {

class Scene;

/// The live terrains, where they are in the world. A bounding volume hierarchy finds those at a
/// point. Each query leaves out the terrains that `asker` carries.
class TerrainMap {
 public:
  /// Returns whether any terrain has come, gone or moved. Without a scene there are none.
  bool refresh(const Registry& registry, const Scene* scene);

  std::span<const EntityId> entities() const { return entities_; }
  /// No surface is higher.
  double ceiling() const { return ceiling_; }

  /// The highest surface that is not overhead, or else the highest of all.
  std::optional<double> floorAt(Vec3 position, EntityId asker = EntityId::None) const;
  /// The surface that is least far above or below.
  std::optional<double> surfaceNearest(Vec3 position, EntityId asker) const;

 private:
  struct Placed {
    EntityId entity;
    const Terrain* terrain;
    Vec3 corner;
    bool operator==(const Placed&) const = default;
  };
  struct Box {
    Vec2 min;
    Vec2 max;
  };

  Box buildNode(std::size_t node, std::span<Placed> terrains);
  double highestSampleOf(const Terrain& terrain);
  template <class Visit>
  void forEachSurface(std::size_t node, std::span<const Placed> terrains, Vec3 position,
                      EntityId asker, Visit& visit) const;

  const Registry* registry_ = nullptr;
  std::vector<Placed> placed_;
  std::vector<EntityId> entities_;
  std::vector<Placed> sorted_;  ///< Each node has half of its parent's.
  std::vector<Box> boxes_;      ///< By node, as in a heap.
  std::unordered_map<const Terrain*, double> highestSamples_;
  double ceiling_ = std::numeric_limits<double>::lowest();
};

}  // namespace worldc::sim
