#include "worldc/compiler/editor/entities.h"

#include <algorithm>

namespace worldc::editor {

bool isEntityElement(const ParsedFile& world, const Element& element) {
  if (world.kind == FileKind::Veml) {
    return element.is("entity");
  }
  return world.ruleOf(element) &&
         std::ranges::count(words("group", "mesh", "model", "light", "view"), element.name()) != 0;
}

EntityFinder::EntityFinder(const ParsedFile& world) : world_(world) {}

std::vector<Entity> EntityFinder::readEntities() {
  std::vector<Entity> entities;
  for (const Element& element : world_.tree().elements) {
    if (isEntityElement(world_, element)) {
      const std::string_view name = element.attributeText(nameAttributeOf(world_));
      entities.push_back({.name = std::string(name.empty() ? element.name() : name),
                          .id = parseUuid(trim(element.attributeText("id"))).value_or(Uuid()),
                          .parent = indexAround(&element)});
      elements_.push_back(&element);
    }
  }
  return entities;
}

EntityIndex EntityFinder::indexAround(const Element* element) const {
  for (; element; element = element->parent()) {
    if (const auto found = std::ranges::lower_bound(elements_, element);
        found != elements_.end() && *found == element) {
      return entityAt(static_cast<std::size_t>(found - elements_.begin()));
    }
  }
  return EntityIndex::None;
}

std::vector<const Element*> EntityFinder::find(std::string_view reference,
                                               const Element* behaviour) const {
  std::vector<const Element*> found;
  for (const EntityIndex index : finder_.find(reference, indexAround(behaviour))) {
    found.push_back(elements_[offsetOf(index)]);
  }
  return found;
}

std::vector<EntityFinder::Reference> EntityFinder::referencesFrom(const Element* behaviour) const {
  const EntityIndex from = indexAround(behaviour);
  std::vector<Reference> references;
  for (std::size_t i = 0; i < entities_.size(); ++i) {
    if (!elements_[i]->attributeText(nameAttributeOf(world_)).empty()) {
      const std::string name = encodePathName(entities_[i].name);
      const std::string path = outline_.paths().path(entityAt(i));
      references.push_back(
          {finder_.find(name, from) == std::vector{entityAt(i)} ? name : path, path});
    }
  }
  return references;
}

}  // namespace worldc::editor
