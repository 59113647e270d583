#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "worldc/runtime/ecs/registry.h"

namespace worldc::sim {

/// Collects components, and builds any number of entities that have copies of them.
class EntityBuilder {
 public:
  template <Component T>
  EntityBuilder& add(T component) {
    additions_.emplace_back([kept = std::move(component)](Registry& registry, EntityId entity) {
      registry.add(entity, kept);
    });
    return *this;
  }

  /// Systems are linked once the entity has all of its components.
  EntityId build(Registry& registry) const {
    EntityId entity = EntityId::None;
    registry.deferChanges([&] {
      entity = registry.create();
      for (const auto& addTo : additions_) {
        addTo(registry, entity);
      }
    });
    return entity;
  }

 private:
  std::vector<std::function<void(Registry&, EntityId)>> additions_;
};

}  // namespace worldc::sim
