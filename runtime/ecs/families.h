#pragma once

#include <cstdint>
#include <vector>

#include "worldc/format/model/record.h"
#include "worldc/runtime/ecs/entity_id.h"

namespace worldc::sim {

/// Puts an entity in another's space, and ends its life with the other's. It is changed only by
/// `Registry::add` and `Registry::remove`, which keep the hierarchy whole.
struct Parent {
  EntityId entity = EntityId::None;
  WORLDC_RECORD(Parent, entity)
};

namespace detail {

/// Finds the children of a slot. Attaching and detaching take constant time.
class ChildIndex {
 public:
  void attach(Slot child, Slot parent);
  void detach(Slot child);
  bool hasChildren(Slot parent) const {
    return parent < links_.size() && links_[parent].firstChild != kNobody;
  }
  /// Appends the children, in no particular order.
  void appendChildren(Slot parent, std::vector<Slot>& slots) const;

 private:
  static constexpr Slot kNobody = UINT32_MAX;

  struct Links {
    Slot parent = kNobody;
    Slot firstChild = kNobody;
    Slot previous = kNobody;
    Slot next = kNobody;
  };

  std::vector<Links> links_;
};
using Families = ChildIndex;  ///< Its name in release 0.1.

}  // namespace detail
}  // namespace worldc::sim
