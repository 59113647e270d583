#include "worldc/format/behaviours/outline.h"

#include <algorithm>

namespace worldc::behaviour {

Outline::Outline(std::span<const Entity> entities)
    : entities_(entities),
      paths_(entities),
      ends_(entities.size()),
      templates_(entities.size(), EntityIndex::None) {
  for (std::size_t offset = 0; offset < entities.size(); ++offset) {
    const Entity& entity = entities[offset];
    if (behaviourOf<Template>(entity)) {
      templates_[offset] = entityAt(offset);
    } else if (entity.parent != EntityIndex::None) {
      templates_[offset] = templateAround(entity.parent);
    }
  }
  for (std::size_t offset = entities.size(); offset-- > 0;) {
    ends_[offset] = std::max(ends_[offset], entityAt(offset + 1));
    if (const EntityIndex parent = entities[offset].parent; parent != EntityIndex::None) {
      ends_[offsetOf(parent)] = std::max(endOf(parent), ends_[offset]);
    }
  }
}

}  // namespace worldc::behaviour
