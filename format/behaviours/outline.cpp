#include "worldc/format/behaviours/outline.h"

#include <algorithm>

namespace worldc::behaviour {

Outline::Outline(std::span<const Entity> entities)
    : ownTable_(tableOf(entities)), table_(ownTable_.get()), paths_(entities) {
  findExtents();
}

Outline::Outline(const EntityTable& entities) : table_(&entities), paths_(entities) {
  findExtents();
}

void Outline::findExtents() {
  const EntityTable& entities = *table_;
  ends_.resize(entities.size());
  templates_.resize(entities.size(), EntityIndex::None);
  const auto isTemplate = [](const Behaviour& one) {
    return std::holds_alternative<Template>(one);
  };
  for (std::size_t offset = 0; offset < entities.size(); ++offset) {
    const EntityIndex index = entityAt(offset);
    if (std::ranges::any_of(entities.behaviours(index), isTemplate)) {
      templates_[offset] = index;
    } else if (const EntityIndex parent = entities.parent(index); parent != EntityIndex::None) {
      templates_[offset] = templateAround(parent);
    }
  }
  for (std::size_t offset = entities.size(); offset-- > 0;) {
    ends_[offset] = std::max(ends_[offset], entityAt(offset + 1));
    if (const EntityIndex parent = entities.parent(entityAt(offset)); parent != EntityIndex::None) {
      ends_[offsetOf(parent)] = std::max(endOf(parent), ends_[offset]);
    }
  }
}

}  // namespace worldc::behaviour
