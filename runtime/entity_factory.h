#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "worldc/runtime/identity.h"
#include "worldc/runtime/scene.h"
#include "worldc/runtime/settings.h"

namespace worldc::sim {

/// Turns the entities of a world into those of a registry. Its arguments must outlive it.
class EntityFactory {
 public:
  EntityFactory(const Scene& scene, const Overrides& overrides, Registry& registry,
                std::uint64_t& nextRank);

  /// Creates everything that is outside templates.
  void populate();

  /// Creates an entity and its descendants, less the templates among them, with no parent. Changes
  /// must be deferred. Gives `None` if the world has no such entity.
  EntityId copy(EntityIndex original, std::uint64_t key, EntityId spawner);

  /// The entities of the world that `copy` copies.
  std::vector<EntityIndex> membersOf(EntityIndex original) const;
  /// With the overrides applied.
  std::span<const Behaviour> behavioursOf(EntityIndex index) const;

  Identity nextIdentity(std::uint64_t key) { return {.key = key, .rank = nextRank_++}; }

  /// Call when the registry is restored, which gives its handles new meanings.
  void forgetCopies() { parts_.clear(); }

 private:
  /// The handles of the entities that are being made together.
  struct EntityBatch {
    EntityIndex first;
    std::span<const EntityId> members;  ///< By place in the world, from `first`.
    EntityId spawner;

    EntityId find(EntityIndex index) const;
  };

  /// What the world says of an entity. Reading that from a world file's columns takes a while.
  struct Prototype {
    EntityIndex index;
    EntityIndex parent;
    std::string step;
    Pose pose;
    bool isTerrain;
    std::span<const Behaviour> behaviours;
  };

  bool isCopiedWith(EntityIndex member, EntityIndex original) const;
  Prototype prototypeOf(EntityIndex index) const;
  void furnish(EntityId entity, const Prototype& prototype, const EntityBatch& batch);
  void addBehaviour(EntityId entity, const Behaviour& authored, const EntityBatch& batch);
  EntityId resolve(EntityIndex target, const EntityBatch& batch);
  EntityId findInEnclosingCopy(EntityIndex part, EntityId from);
  EntityId searchCopy(EntityId copy, EntityIndex part) const;

  const EntityTable& entities_;
  const behaviour::Outline& outline_;
  const Overrides& overrides_;
  Registry& registry_;
  std::uint64_t& nextRank_;
  std::vector<EntityId> live_;  ///< By place in the world; `None` inside templates.
  std::unordered_map<EntityIndex, std::vector<Prototype>> templates_;
  std::vector<EntityId> members_;  ///< Of the copy that is being made.
  /// What `searchCopy` has found, since a copy's family grows with all that is spawned in it.
  std::map<std::pair<EntityId, EntityIndex>, EntityId> parts_;
  std::size_t partsAfterPruning_ = 0;
};

}  // namespace worldc::sim
