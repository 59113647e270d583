#pragma once

#include <type_traits>

#include "worldc/runtime/ecs/registry.h"

namespace worldc::sim {

/// Behaviour for the entities that have all of `Components`. Override any of `link`, `unlink` and
/// `update`. A component that the system only reads may be `const`.
template <class... Components>
class System : public AnySystem {
 public:
  /// The entity has completed the tuple, or had it when the system was added.
  virtual void link(Components&... /*components*/, EntityId /*entity*/) {}
  /// The tuple is about to break, by removal or destruction.
  virtual void unlink(Components&... /*components*/, EntityId /*entity*/) {}

 protected:
  System() : AnySystem({detail::typeNumber<std::remove_const_t<Components>>()...}) {}

 private:
  void linkEntity(EntityId entity) final {
    registry().visit(entity, [&](Components&... components) { link(components..., entity); });
  }

  void unlinkEntity(EntityId entity) final {
    registry().visit(entity, [&](Components&... components) { unlink(components..., entity); });
  }
};

}  // namespace worldc::sim
