#pragma once

// Stretches an entity that is 1 m across between others. If one of them is gone, it stays as it is.

#include <array>

#include "worldc/format/model/geometry.h"
#include "worldc/runtime/behaviours/move_order.h"
#include "worldc/runtime/ecs/system.h"

namespace worldc::sim {

/// A rod, with +Y from `bottom` to `top`.
struct DualAnchor {
  EntityId bottom = EntityId::None;
  EntityId top = EntityId::None;
  WORLDC_RECORD(DualAnchor, bottom, top)

  std::array<EntityId, 2> anchors() const { return {bottom, top}; }
  /// `pose` fitted to the places of the anchors. Lengths up to `rounding` count as zero.
  static Pose fitted(Pose pose, const std::array<Vec3, 2>& points, double rounding = 0);
};

/// A panel, with +Y up its right edge and +X as near as it can be along its top edge.
struct TripleAnchor {
  EntityId topLeft = EntityId::None;
  EntityId topRight = EntityId::None;
  EntityId bottomRight = EntityId::None;
  WORLDC_RECORD(TripleAnchor, topLeft, topRight, bottomRight)

  std::array<EntityId, 3> anchors() const { return {topLeft, topRight, bottomRight}; }
  static Pose fitted(Pose pose, const std::array<Vec3, 3>& points, double rounding = 0);
};

/// `Anchored` is `DualAnchor` or `TripleAnchor`.
template <class Anchored>
class AnchorSystem final : public System<const Anchored, Pose> {
 public:
  void update(double dt) override;

 private:
  MoveOrder order_;
};

extern template class AnchorSystem<DualAnchor>;
extern template class AnchorSystem<TripleAnchor>;

}  // namespace worldc::sim
