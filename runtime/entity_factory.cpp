#include "worldc/runtime/entity_factory.h"

#include <algorithm>
#include <utility>

#include "worldc/format/support/digest.h"
#include "worldc/format/support/overloaded.h"
#include "worldc/runtime/behaviours/anchors.h"
#include "worldc/runtime/behaviours/falling.h"
#include "worldc/runtime/behaviours/follow.h"
#include "worldc/runtime/behaviours/lifetime.h"
#include "worldc/runtime/behaviours/patrol.h"
#include "worldc/runtime/behaviours/spawn.h"
#include "worldc/runtime/space.h"

namespace worldc::sim {
namespace {

std::uint64_t keyBelow(std::uint64_t parentKey, std::string_view step) {
  return Random(parentKey).fork(checksumOf(std::as_bytes(std::span(step)))).next();
}

/// Equal for entities that will have the same components.
unsigned signatureOf(const EntityTable& entities, EntityIndex index) {
  unsigned signature = entities.parent(index) == EntityIndex::None ? 0 : 1;
  for (const Behaviour& behaviour : entities.behaviours(index)) {
    signature |= 2U << behaviour.index();
  }
  return signature;
}

}  // namespace

EntityId EntityFactory::EntityBatch::find(EntityIndex index) const {
  const bool within = index >= first && offsetOf(index) - offsetOf(first) < members.size();
  return within ? members[offsetOf(index) - offsetOf(first)] : EntityId::None;
}

EntityFactory::EntityFactory(const Scene& scene, const Overrides& overrides, Registry& registry,
                             std::uint64_t& nextRank)
    : entities_(scene.entities()),
      outline_(scene.outline()),
      overrides_(overrides),
      registry_(registry),
      nextRank_(nextRank) {}

void EntityFactory::populate() {
  std::vector<std::pair<unsigned, EntityIndex>> bySignature;
  for (std::size_t offset = 0; offset < entities_.size(); ++offset) {
    if (outline_.templateAround(entityAt(offset)) == EntityIndex::None) {
      bySignature.emplace_back(signatureOf(entities_, entityAt(offset)), entityAt(offset));
    }
  }
  // Like entities get neighbouring slots, so that each system meets long runs and full pages.
  std::ranges::sort(bySignature);

  live_.assign(entities_.size(), EntityId::None);
  registry_.deferChanges([&] {
    for (const auto& [signature, index] : std::exchange(bySignature, {})) {
      live_[offsetOf(index)] = registry_.create();
    }
    const EntityBatch batch{.first = entityAt(0), .members = live_, .spawner = EntityId::None};
    for (std::size_t offset = 0; offset < entities_.size(); ++offset) {
      if (live_[offset] != EntityId::None) {
        furnish(live_[offset], prototypeOf(entityAt(offset)), batch);
      }
    }
  });
}

EntityId EntityFactory::copy(EntityIndex original, std::uint64_t key, EntityId spawner) {
  if (offsetOf(original) >= entities_.size()) {
    return EntityId::None;
  }
  const auto [known, isNew] = templates_.try_emplace(original);
  std::vector<Prototype>& prototypes = known->second;
  for (const EntityIndex member : isNew ? membersOf(original) : std::vector<EntityIndex>()) {
    prototypes.push_back(prototypeOf(member));
  }
  const auto copyOf = [&](const Prototype& one) -> EntityId& {
    return members_[offsetOf(one.index) - offsetOf(original)];
  };
  members_.assign(offsetOf(prototypes.back().index) + 1 - offsetOf(original), EntityId::None);
  for (const Prototype& prototype : prototypes) {
    copyOf(prototype) = registry_.create();
  }
  registry_.add(members_.front(), nextIdentity(key));
  const EntityBatch batch{.first = original, .members = members_, .spawner = spawner};
  for (const Prototype& prototype : prototypes) {
    furnish(copyOf(prototype), prototype, batch);
  }
  return members_.front();
}

EntityFactory::Prototype EntityFactory::prototypeOf(EntityIndex index) const {
  return {index,
          entities_.parent(index),
          outline_.paths().step(index),
          entities_.localPose(index),
          entities_.isTerrain(index),
          behavioursOf(index)};
}

bool EntityFactory::isCopiedWith(EntityIndex member, EntityIndex original) const {
  return outline_.templateAround(member) == outline_.templateAround(original);
}

std::vector<EntityIndex> EntityFactory::membersOf(EntityIndex original) const {
  std::vector<EntityIndex> members;
  const std::size_t end =
      offsetOf(original) < entities_.size() ? offsetOf(outline_.endOf(original)) : 0;
  for (std::size_t offset = offsetOf(original); offset < end; ++offset) {
    if (isCopiedWith(entityAt(offset), original)) {
      members.push_back(entityAt(offset));
    }
  }
  return members;
}

std::span<const Behaviour> EntityFactory::behavioursOf(EntityIndex index) const {
  const auto changed = overrides_.behaviours.find(index);
  return changed == overrides_.behaviours.end() ? entities_.behaviours(index)
                                                : std::span(changed->second);
}

void EntityFactory::furnish(EntityId entity, const Prototype& prototype, const EntityBatch& batch) {
  const EntityIndex index = prototype.index;
  const EntityId parent = batch.find(prototype.parent);
  if (!registry_.has<Identity>(entity)) {
    // An authored id outlasts renaming and moving, but a copy cannot share its original's.
    const std::optional<Uuid> id =
        batch.spawner == EntityId::None ? entities_.authoredId(index) : std::nullopt;
    const std::uint64_t above = registry_.find<Identity>(parent).value_or(Identity{}).key;
    registry_.add(entity, nextIdentity(id ? checksumOf(std::as_bytes(std::span(id->bytes)))
                                          : keyBelow(above, prototype.step)));
  }
  registry_.add(entity, Name{prototype.step});
  registry_.add(entity, Origin{index});
  registry_.add(entity, prototype.pose);
  registry_.add(entity, Parent{parent});
  if (prototype.isTerrain) {
    registry_.add(entity, Ground{});
  }
  for (const Behaviour& behaviour : prototype.behaviours) {
    addBehaviour(entity, behaviour, batch);
  }
}

void EntityFactory::addBehaviour(EntityId entity, const Behaviour& authored,
                                 const EntityBatch& batch) {
  const auto add = [&](auto component) { registry_.add(entity, std::move(component)); };
  const auto find = [&](EntityIndex target) { return resolve(target, batch); };
  const auto addFit = [&](const std::optional<behaviour::Fit>& fit) {
    if (fit) {
      add(FitsBounds{fit->min, fit->max});
    }
  };
  std::visit(
      Overloaded{
          [&](const behaviour::Falling& falling) {
            add(Falling{falling.speed, falling.acceleration, falling.floor.height});
            if (falling.floor.terrain) {
              add(LandsOnTerrain{});
            }
          },
          [&](const behaviour::Patrol& patrol) {
            add(Patrol{.speed = patrol.speed});
            add(Route::borrowing(patrol.route));
            if (patrol.ground == behaviour::Footing::Terrain) {
              add(PatrolsOnTerrain{});
            }
          },
          [&](const behaviour::Follow& follow) {
            add(Follow{find(follow.target), follow.minDistance, follow.maxDistance});
            if (follow.ground == behaviour::Footing::Terrain) {
              add(FollowsOnTerrain{});
            }
          },
          [&](const behaviour::DualAnchor& rod) {
            add(DualAnchor{find(rod.bottom), find(rod.top)});
            addFit(rod.fit);
          },
          [&](const behaviour::TripleAnchor& panel) {
            add(TripleAnchor{find(panel.topLeft), find(panel.topRight), find(panel.bottomRight)});
            addFit(panel.fit);
          },
          [&](const behaviour::Spawn& spawn) { add(Spawner{.rule = spawn}); },
          [](const behaviour::Template& /*copied*/) {},
          [&](const behaviour::Lifetime& lifetime) { add(Lifetime{.seconds = lifetime.seconds}); },
      },
      authored);
}

EntityId EntityFactory::resolve(EntityIndex target, const EntityBatch& batch) {
  if (const EntityId sibling = batch.find(target); sibling != EntityId::None) {
    return sibling;
  }
  return outline_.templateAround(target) == EntityIndex::None
             ? live_[offsetOf(target)]
             : findInEnclosingCopy(target, batch.spawner);
}

/// A template within a template may refer to a part of the outer one, whose copy holds the spawner.
EntityId EntityFactory::findInEnclosingCopy(EntityIndex part, EntityId from) {
  const Origin enclosing{outline_.templateAround(part)};
  while (from != EntityId::None && registry_.find<Origin>(from) != enclosing) {
    from = registry_.parentOf(from);
  }
  if (parts_.size() > 2 * partsAfterPruning_) {
    std::erase_if(parts_, [&](const auto& entry) { return !registry_.alive(entry.first.first); });
    partsAfterPruning_ = parts_.size();
  }
  const auto [known, added] = parts_.try_emplace({from, part}, EntityId::None);
  if (added) {
    known->second = searchCopy(from, part);
  }
  return registry_.alive(known->second) ? known->second : EntityId::None;
}

/// Only what was made with the copy counts, so the answer holds for as long as that part lives.
EntityId EntityFactory::searchCopy(EntityId copy, EntityIndex part) const {
  for (const EntityId member : registry_.familyOf(copy)) {
    if (registry_.find<Origin>(member) == Origin{part}) {
      EntityId top = member;
      while (top != copy && !registry_.has<SpawnedBy>(top)) {
        top = registry_.parentOf(top);
      }
      if (top == copy) {
        return member;
      }
    }
  }
  return EntityId::None;
}

}  // namespace worldc::sim
