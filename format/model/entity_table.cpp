#include "worldc/format/model/entity_table.h"

#include "worldc/format/model/paths.h"

namespace worldc {
namespace {

class SpanTable final : public EntityTable {
 public:
  explicit SpanTable(std::span<const Entity> entities) : entities_(entities) {}

  std::size_t size() const override { return entities_.size(); }
  EntityIndex parent(EntityIndex index) const override { return entity(index).parent; }

  std::string_view pathName(EntityIndex index) const override {
    return worldc::pathName(entity(index));
  }

  std::optional<Uuid> authoredId(EntityIndex index) const override {
    return entity(index).idDerived ? std::nullopt : std::optional(entity(index).id);
  }

  Pose localPose(EntityIndex index) const override { return worldc::localPose(entity(index)); }

  bool isTerrain(EntityIndex index) const override {
    return std::holds_alternative<Terrain>(entity(index).kind);
  }

  std::span<const Behaviour> behaviours(EntityIndex index) const override {
    return entity(index).behaviours;
  }

  const Entity& entity(EntityIndex index) const override { return entities_[offsetOf(index)]; }
  std::span<const Entity> all() const override { return entities_; }

  void forEach(const std::function<void(EntityIndex, const Entity&)>& visit) const override {
    for (std::size_t offset = 0; offset < entities_.size(); ++offset) {
      visit(entityAt(offset), entities_[offset]);
    }
  }

 private:
  std::span<const Entity> entities_;
};

}  // namespace

std::shared_ptr<const EntityTable> tableOf(std::span<const Entity> entities) {
  return std::make_shared<const SpanTable>(entities);
}

}  // namespace worldc
