#include "worldc/compiler/tools/diff/indexed_world.h"

namespace worldc::diff {
namespace {

Traits ownTraitsOf(const Entity& entity, const Fingerprints& prints) {
  Traits traits{.name = Fingerprints::of(entity.name),
                .sort = checksumOf(std::as_bytes(std::span(kindName(entity.kind)))),
                .id = entity.idDerived ? 0 : Fingerprints::of(entity.id),
                .transform = prints.of(entity.transform)};
  forEachField(entity, [&](std::string_view, const auto& field) {
    const void* address = &field;
    if (address != &entity.name && address != &entity.id && address != &entity.transform) {
      traits.content = mix(traits.content, prints.of(field));
    }
  });
  return traits;
}

}  // namespace

IndexedWorld::IndexedWorld(const World& world)
    : world_(world),
      prints_(world.library),
      paths_(world.entities),
      children_(world.entities.size() + 1) {
  for (const Asset& asset : world.library.assets) {
    itemNames_.insert(asset.name);
    assets_.insert(prints_.of(asset));
  }
  for (const Material& material : world.library.materials) {
    itemNames_.insert(material.name);
  }
  traits_.reserve(size());
  for (const Entity& entity : world.entities) {
    children_[slotOf(entity.parent)].push_back(entityAt(traits_.size()));
    traits_.push_back(ownTraitsOf(entity, prints_));
  }
  for (std::size_t offset = size(); offset-- > 0;) {
    for (const EntityIndex child : children_[offset]) {
      traits_[offset].children = mix(traits_[offset].children, traitsOf(child).whole());
    }
  }
}

}  // namespace worldc::diff
