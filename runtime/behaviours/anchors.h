#pragma once

// Stretches an entity that is 1 m across between others. If one of them is gone, it stays as it is.

#include <array>
#include <memory>

#include "worldc/format/model/geometry.h"
#include "worldc/runtime/behaviours/move_order.h"
#include "worldc/runtime/ecs/system.h"
#include "worldc/runtime/system_context.h"

namespace worldc::sim {

/// A rod, with +Y from `bottom` to `top`.
struct DualAnchor {
  EntityId bottom = EntityId::None;
  EntityId top = EntityId::None;
  WORLDC_RECORD(DualAnchor, bottom, top)

  std::array<EntityId, 2> anchors() const { return {bottom, top}; }
  auto targets() const { return anchors(); }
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
  auto targets() const { return anchors(); }
  static Pose fitted(Pose pose, const std::array<Vec3, 3>& points, double rounding = 0);
};

/// Beside either of those, fits this box of the entity's own space to the anchors, rather than the
/// unit cube about its origin.
struct FitsBounds {
  Vec3 min;
  Vec3 max;
  WORLDC_RECORD(FitsBounds, min, max)

  /// A box with no height is stood up, so that its Z takes the place of its Y.
  bool liesFlat() const { return max.y == min.y && max.z > min.z; }
};

/// `Anchored` is `DualAnchor` or `TripleAnchor`.
template <class Anchored>
class AnchorSystem final : public System<const Anchored, Pose> {
 public:
  explicit AnchorSystem(const SystemContext& context = {});
  ~AnchorSystem() override;

  void update(double dt) override;

 private:
  class Mover;

  SystemContext context_;
  std::unique_ptr<Mover> mover_;
};

extern template class AnchorSystem<DualAnchor>;
extern template class AnchorSystem<TripleAnchor>;

}  // namespace worldc::sim
