#pragma once

#include <span>
#include <variant>
#include <vector>

#include "worldc/format/model/entity.h"
#include "worldc/format/model/paths.h"

namespace worldc::behaviour {

/// The entity's behaviour of this sort, or null.
template <class Sort>
const Sort* behaviourOf(const Entity& entity) {
  for (const Behaviour& behaviour : entity.behaviours) {
    if (const auto* found = std::get_if<Sort>(&behaviour)) {
      return found;
    }
  }
  return nullptr;
}

/// Answers questions about the hierarchy of a world's entities in constant time.
/// The entities must outlive it.
class Outline {
 public:
  explicit Outline(std::span<const Entity> entities);
  explicit Outline(const EntityTable& entities);

  const EntityTable& table() const { return *table_; }

  /// Over a stored world, this builds every entity; `table` need not.
  std::span<const Entity> entities() const { return table_->all(); }
  const Entity& operator[](EntityIndex index) const { return table_->entity(index); }
  const EntityPaths& paths() const { return paths_; }

  /// The place after the entity's last descendant.
  EntityIndex endOf(EntityIndex index) const { return ends_[offsetOf(index)]; }
  /// Whether `index` is `top` or one of its descendants.
  bool isWithin(EntityIndex index, EntityIndex top) const {
    return index >= top && index < endOf(top);
  }
  /// The nearest template at or above the entity. `None` means that the entity is live.
  EntityIndex templateAround(EntityIndex index) const { return templates_[offsetOf(index)]; }

 private:
  void findExtents();

  std::shared_ptr<const EntityTable> ownTable_;  ///< Null if it was given one.
  const EntityTable* table_;
  EntityPaths paths_;
  std::vector<EntityIndex> ends_;
  std::vector<EntityIndex> templates_;
};

}  // namespace worldc::behaviour
