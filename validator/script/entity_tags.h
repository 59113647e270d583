#pragma once

#include <mutex>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "worldc/format/model/entity.h"
#include "worldc/validator/script/api.h"
#include "worldc/validator/syntax/tree.h"

namespace worldc::script {

/// The tags in a VEML document. They are indexed when first asked for, on any thread.
class EntityTags {
 public:
  EntityTags(const syntax::Tree& tree, std::span<const Entity> entities)
      : tree_(tree), entities_(entities) {}

  /// Also true of an entity that a fault in the markup keeps out of the world.
  bool contains(std::string_view tag) const { return index().contains(tag); }
  /// What scripts get for the tag, if all the entities that have it are of one type.
  std::optional<TypeId> typeOf(std::string_view tag) const;
  /// In the order of the document.
  std::span<const std::string_view> all() const;

 private:
  using Index = std::unordered_map<std::string_view, std::optional<TypeId>>;

  const Index& index() const;

  const syntax::Tree& tree_;
  std::span<const Entity> entities_;
  mutable std::once_flag indexed_;
  mutable Index index_;
  mutable std::vector<std::string_view> tags_;
};

}  // namespace worldc::script
