#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/format/model/entity_table.h"

namespace worldc {

/// What a path calls the entity: its name, or else its kind.
std::string_view pathName(const Entity& entity);

/// Percent-encodes `/ [ # : %`, which have a meaning in paths.
std::string encodePathName(std::string_view name);

/// Names entities by their place in the hierarchy, such as `/barn/crate[2]`.
/// The entities must outlive it.
class EntityPaths {
 public:
  explicit EntityPaths(std::span<const Entity> entities);
  explicit EntityPaths(const EntityTable& entities);

  /// The last step of the path: the encoded name, and `[n]` from the second sibling of that name.
  std::string step(EntityIndex index) const;
  std::string path(EntityIndex index) const;
  /// Among the siblings of its name, from 1.
  std::uint32_t ordinal(EntityIndex index) const { return ordinals_[offsetOf(index)]; }

 private:
  void numberSiblings();

  std::shared_ptr<const EntityTable> ownTable_;  ///< Null if it was given one.
  const EntityTable* entities_;
  std::vector<std::uint32_t> ordinals_;  ///< Among siblings of the same name, from 1.
};

}  // namespace worldc
