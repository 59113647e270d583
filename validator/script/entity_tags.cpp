#include "worldc/validator/script/entity_tags.h"

#include "worldc/format/support/overloaded.h"

namespace worldc::script {
namespace {

/// None for a container, which is also what an entity of an unknown type is read as.
std::optional<TypeId> apiTypeOf(const Kind& kind) {
  return findGlobalType(std::visit(
      Overloaded{
          [](const Light&) { return "LightEntity"; }, [](const Voxel&) { return "VoxelEntity"; },
          [](const Mesh&) { return "MeshEntity"; }, [](const Primitive&) { return "MeshEntity"; },
          [](const Character&) { return "CharacterEntity"; },
          [](const Automobile&) { return "AutomobileEntity"; },
          [](const Airplane&) { return "AirplaneEntity"; },
          [](const Audio&) { return "AudioEntity"; }, [](const Water&) { return "WaterEntity"; },
          [](const WaterBlocker&) { return "WaterBlockerEntity"; },
          [](const Terrain&) { return "TerrainEntity"; },
          [](const Canvas&) { return "CanvasEntity"; }, [](const Text&) { return "TextEntity"; },
          [](const Button&) { return "ButtonEntity"; }, [](const Input&) { return "InputEntity"; },
          [](const Image&) { return "ImageEntity"; }, [](const Html&) { return "HTMLEntity"; },
          [](const auto&) { return ""; }},
      kind));
}

}  // namespace

const EntityTags::Index& EntityTags::index() const {
  std::call_once(indexed_, [&] {
    for (const Entity& entity : entities_) {
      const std::optional<TypeId> type = apiTypeOf(entity.kind);
      const auto [known, added] = index_.try_emplace(entity.name, type);
      if (added) {
        tags_.push_back(entity.name);
      } else if (known->second != type) {
        known->second.reset();
      }
    }
    for (const syntax::Element& element : tree_.elements) {
      if (const syntax::Attribute* tag = element.attribute("tag")) {
        index_.try_emplace(tag->value());
      }
    }
  });
  return index_;
}

std::optional<TypeId> EntityTags::typeOf(std::string_view tag) const {
  const auto found = index().find(tag);
  return found == index().end() ? std::nullopt : found->second;
}

std::span<const std::string_view> EntityTags::all() const {
  index();
  return tags_;
}

}  // namespace worldc::script
