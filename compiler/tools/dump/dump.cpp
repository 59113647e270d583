#include "worldc/compiler/tools/dump/dump.h"

#include "worldc/compiler/tools/dump/model_json.h"

namespace worldc {
namespace {

/// The fields of an entity's kind stand beside its own, so that `.color` needs no test of the kind.
void dumpEntity(const Entity& entity, EntityIndex index, JsonWriter& json, ModelJson& model) {
  json.beginObject();
  model.writeField("path", index);
  json.key("kind").string(kindName(entity.kind));
  forEachField(entity, [&]<class Member>(std::string_view name, const Member& field) {
    if constexpr (std::is_same_v<Member, Kind>) {
      std::visit([&](const auto& kind) { model.writeFields(kind); }, field);
    } else {
      model.writeField(name, field);
    }
  });
  json.end();
}

}  // namespace

void dumpWorld(const World& world, const Digest& contentHash, Sink& sink) {
  JsonWriter json(sink);
  const EntityPaths paths(world.entities);
  ModelJson model(json, paths);
  json.beginObject();
  json.key("hash").string(contentHash.hex());
  forEachField(world, [&]<class Member>(std::string_view name, const Member& field) {
    if constexpr (std::is_same_v<Member, std::vector<Entity>>) {
      json.key(name).beginArray();
      for (std::size_t offset = 0; offset < field.size(); ++offset) {
        dumpEntity(field[offset], entityAt(offset), json, model);
      }
      json.end();
    } else {
      model.writeField(name, field);
    }
  });
  json.end();
}

}  // namespace worldc
