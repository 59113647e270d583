#include "worldc/compiler/tools/dump/flatten.h"

#include "worldc/compiler/tools/dump/model_json.h"
#include "worldc/format/model/drawing.h"

namespace worldc {
namespace {

class Flattener {
 public:
  Flattener(const World& world, const std::optional<Origins>& origins, Sink& sink)
      : world_(world),
        origins_(origins),
        json_(sink),
        paths_(world.entities),
        model_(json_, paths_) {}

  void run() {
    json_.beginObject();
    json_.key("meshes").beginArray();
    forEachDrawnPart(world_, [&](const DrawnPart& drawn) { writeMesh(drawn); });
    json_.end();
    json_.end();
  }

 private:
  void writeMesh(const DrawnPart& drawn) {
    const Part& part = world_.library[drawn.part];
    json_.beginObject();
    model_.writeField("entity", drawn.entity);
    model_.writeField("name", part.name);
    model_.writeField("type", part.type);
    json_.key("material");
    drawn.material ? json_.string(world_.library[drawn.material].name) : json_.null();
    model_.writeField("matrix", drawn.matrix.values);
    if (origins_) {
      writeStyleOrigins(drawn);
    }
    json_.key("fields").beginObject();
    for (const Ref<Field> field : part.fields.items) {
      writeMeshField(field);
    }
    json_.end();
    model_.writeField("unresolved", part.fields.unresolved);
    json_.end();
  }

  void writeMeshField(Ref<Field> ref) {
    const Field& field = world_.library[ref];
    json_.key(field.name).beginObject(JsonWriter::Layout::Inline);
    model_.writeField("type", field.type);
    if (origins_) {
      json_.key("origin");
      writeOrigin(origins_->fields[ref.offset()]);
    }
    json_.key("values");
    model_.writeValues(field.type, field.frames.front());
    json_.end();
  }

  /// The styles that bear on a part, from the outermost entity in.
  std::vector<const StyleOrigins*> stylesOf(const DrawnPart& drawn) const {
    std::vector<const StyleOrigins*> styles;
    for (EntityIndex index = drawn.entity;
         index != EntityIndex::None && !origins_->entities.empty();
         index = world_.entities[offsetOf(index)].parent) {
      styles.insert(styles.begin(), &origins_->entities[offsetOf(index)]);
    }
    for (const AssetUse& use : drawn.assets) {
      styles.push_back(&origins_->assets[use.asset.offset()]);
    }
    styles.push_back(&origins_->parts[drawn.part.offset()]);
    return styles;
  }

  void writeStyleOrigins(const DrawnPart& drawn) {
    const Origin* material = nullptr;
    json_.key("transformOrigins").beginArray(JsonWriter::Layout::Inline);
    for (const StyleOrigins* style : stylesOf(drawn)) {
      material = style->material ? &*style->material : material;
      if (style->transform) {
        writeOrigin(*style->transform);
      }
    }
    json_.end();
    json_.key("materialOrigin");
    material ? writeOrigin(*material) : json_.null();
  }

  void writeOrigin(const Origin& origin) {
    json_.beginObject(JsonWriter::Layout::Inline);
    json_.key("file").string(origin.file);
    json_.key("line").number(origin.line);
    json_.end();
  }

  const World& world_;
  const std::optional<Origins>& origins_;
  JsonWriter json_;
  EntityPaths paths_;
  ModelJson model_;
};

}  // namespace

void dumpFlattened(const World& world, const std::optional<Origins>& origins, Sink& sink) {
  Flattener(world, origins, sink).run();
}

}  // namespace worldc
