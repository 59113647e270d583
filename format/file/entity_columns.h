#pragma once

// The columns of entities. Two fields are not stored as they are in memory: the parent follows
// from the depth, and an id is left out where the path gives it.

#include <atomic>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "worldc/format/file/column_codecs.h"
#include "worldc/format/model/entity_table.h"
#include "worldc/format/model/paths.h"

namespace worldc {

/// They must be in document order.
void writeEntities(std::span<const Entity> entities, ColumnOutput output);

/// Checked on construction, which throws `Damage`, or `Failure` past a limit.
class EntityColumns final : public EntityTable {
 public:
  /// `allEntities` must give the result of `readAll`, and keep it for as long as this lasts.
  EntityColumns(ColumnIndexer& indexer, const Limits& limits,
                std::function<std::span<const Entity>()> allEntities);

  std::size_t size() const override { return parents_.size(); }
  EntityIndex parent(EntityIndex index) const override { return parents_[offsetOf(index)]; }
  std::string_view pathName(EntityIndex index) const override { return names_[offsetOf(index)]; }
  std::optional<Uuid> authoredId(EntityIndex index) const override;
  Pose localPose(EntityIndex index) const override;
  bool isTerrain(EntityIndex index) const override;
  std::span<const Behaviour> behaviours(EntityIndex index) const override;
  const Entity& entity(EntityIndex index) const override;
  void forEach(const std::function<void(EntityIndex, const Entity&)>& visit) const override;
  std::span<const Entity> all() const override { return allEntities_(); }

  /// The asset of each entity that draws one. It is yet to be checked against the library.
  std::span<const Ref<Asset>> drawnAssets() const { return drawnAssets_; }

  std::vector<Entity> readAll() const;

 private:
  void findParents(const ColumnTree& depths, std::uint32_t rows);
  void checkKinds();
  void chargeDerivedIds(ColumnIndexer& indexer) const;
  void readBehaviours();

  /// Gives false if the id is left to be derived.
  bool read(std::size_t row, Entity& entity) const;

  std::vector<ColumnTree> fields_;  ///< In the order of `Entity`'s.
  std::vector<EntityIndex> parents_;
  std::vector<std::string_view> names_;
  std::vector<Ref<Asset>> drawnAssets_;
  std::vector<Behaviour> behaviours_;  ///< Of all the entities.
  std::function<std::span<const Entity>()> allEntities_;

  mutable std::vector<std::atomic<const Entity*>> built_;
  mutable std::mutex building_;  ///< Guards the members below.
  mutable std::deque<Entity> entities_;
  mutable std::optional<EntityPaths> paths_;
};

}  // namespace worldc
