#include "worldc/compiler/tools/diff/matching.h"

#include <algorithm>
#include <functional>
#include <map>
#include <unordered_set>

#include "worldc/compiler/tools/diff/similarity.h"

namespace worldc::diff {
namespace {

using Key = std::optional<Fingerprint>;
using KeyOf = std::function<Key(const IndexedWorld&, EntityIndex)>;

Key wholeKey(const IndexedWorld& side, EntityIndex index) { return side.traitsOf(index).whole(); }

Key ownKey(const IndexedWorld& side, EntityIndex index) {
  return mix(side.traitsOf(index).own(), side.traitsOf(index).name);
}

Key childrenKey(const IndexedWorld& side, EntityIndex index) {
  const Traits& traits = side.traitsOf(index);
  return side.childrenOf(index).empty() ? Key() : mix(mix(traits.children, traits.sort), traits.id);
}

/// What a path calls the entity, but for its number among siblings.
Key stepKey(const IndexedWorld& side, EntityIndex index) {
  return side[index].name.empty() ? side.traitsOf(index).sort : side.traitsOf(index).name;
}

Key placeKey(const IndexedWorld& side, EntityIndex index) {
  const Traits& traits = side.traitsOf(index);
  return mix(mix(traits.name, traits.sort), traits.transform);
}

Key nameKey(const IndexedWorld& side, EntityIndex index) {
  const Traits& traits = side.traitsOf(index);
  return side[index].name.empty() ? Key() : mix(mix(traits.name, traits.sort), traits.id);
}

/// Nothing for a leaf at the origin, as too many are alike.
Key namelessKey(const IndexedWorld& side, EntityIndex index) {
  const bool telling = !side.childrenOf(index).empty() || localPose(side[index]).position != Vec3();
  return telling ? mix(side.traitsOf(index).own(), side.traitsOf(index).children) : Key();
}

/// In XML3D, the one language that is right-handed, an entity's name is its id.
Key idKey(const IndexedWorld& side, EntityIndex index) {
  if (!side[index].idDerived) {
    return side.traitsOf(index).id;
  }
  const bool named = side.world().handedness == Handedness::Right && !side[index].name.empty();
  return named ? side.traitsOf(index).name : Key();
}

/// Some entities of each world, among which pairs are sought.
struct Candidates {
  std::vector<EntityIndex> before;
  std::vector<EntityIndex> after;
  Pairing pairing{before.size(), after.size()};
};

class Matcher {
 public:
  Matcher(const IndexedWorld& before, const IndexedWorld& after, Pairing& pairs)
      : before_(before), after_(after), pairs_(pairs) {}

  void run() {
    pending_.emplace_back(EntityIndex::None, EntityIndex::None);
    matchAnywhere(idKey, &Pairing::pairUnique);
    matchAnywhere(wholeKey, &Pairing::pairEqual);
    matchAnywhere(nameKey, &Pairing::pairUnique);
    matchParentsOfMoved();
    matchAnywhere(namelessKey, &Pairing::pairUnique);
    while (!settled_.empty()) {
      Candidates siblings = childrenOf(settled_.back());
      settled_.pop_back();
      pairBySimilarity(siblings, Names::Any);
      adopt(siblings);
      descend();
    }
  }

 private:
  using EntityPair = std::pair<EntityIndex, EntityIndex>;
  using Method = void (Pairing::*)(Pairing::Keys, Pairing::Keys);
  enum class Names : std::uint8_t { Equal, Any };

  bool isFreeBefore(EntityIndex index) const { return !pairs_.newOf(offsetOf(index)); }
  bool isFreeAfter(EntityIndex index) const { return !pairs_.oldOf(offsetOf(index)); }

  void match(EntityIndex oldEntity, EntityIndex newEntity) {
    if (isFreeBefore(oldEntity) && isFreeAfter(newEntity)) {
      pairs_.pair(offsetOf(oldEntity), offsetOf(newEntity));
      pending_.emplace_back(oldEntity, newEntity);
    }
  }

  void adopt(const Candidates& candidates) {
    for (std::size_t i = 0; i < candidates.before.size(); ++i) {
      if (const auto partner = candidates.pairing.newOf(i)) {
        match(candidates.before[i], candidates.after[*partner]);
      }
    }
  }

  void pairBy(Candidates& candidates, const KeyOf& keyOf, Method method = &Pairing::pairEqual) {
    const auto keysOf = [&](const IndexedWorld& side, std::span<const EntityIndex> entities) {
      std::vector<Key> keys(entities.size());
      std::ranges::transform(entities, keys.begin(),
                             [&](auto index) { return keyOf(side, index); });
      return keys;
    };
    if (!candidates.pairing.finished()) {
      (candidates.pairing.*method)(keysOf(before_, candidates.before),
                                   keysOf(after_, candidates.after));
    }
  }

  Candidates freeAmong(std::vector<EntityIndex> oldOnes, std::vector<EntityIndex> newOnes) const {
    std::erase_if(oldOnes, [this](EntityIndex index) { return !isFreeBefore(index); });
    std::erase_if(newOnes, [this](EntityIndex index) { return !isFreeAfter(index); });
    return {std::move(oldOnes), std::move(newOnes)};
  }

  Candidates childrenOf(EntityPair parents) const {
    const auto oldOnes = before_.childrenOf(parents.first);
    const auto newOnes = after_.childrenOf(parents.second);
    return freeAmong({oldOnes.begin(), oldOnes.end()}, {newOnes.begin(), newOnes.end()});
  }

  void matchAnywhere(const KeyOf& keyOf, Method method) {
    const auto allOf = [](const IndexedWorld& side) {
      std::vector<EntityIndex> all(side.size());
      std::ranges::generate(all, [next = std::size_t{0}]() mutable { return entityAt(next++); });
      return all;
    };
    Candidates strays = freeAmong(allOf(before_), allOf(after_));
    pairBy(strays, keyOf, method);
    adopt(strays);
    descend();
  }

  /// Matches the children of each pair that is new, and theirs in turn.
  void descend() {
    while (!pending_.empty()) {
      const EntityPair parents = pending_.back();
      pending_.pop_back();
      if (Candidates siblings = childrenOf(parents); !siblings.pairing.finished()) {
        pairSiblings(siblings);
        adopt(siblings);
        settled_.push_back(parents);
      }
    }
  }

  void pairSiblings(Candidates& siblings) {
    pairBy(siblings, wholeKey);
    pairBy(siblings, ownKey, &Pairing::pairUnique);
    pairRenamed(siblings);
    pairBy(siblings, [](const IndexedWorld& side, EntityIndex index) {
      const Key children = childrenKey(side, index);
      return children ? mix(*children, side.traitsOf(index).name) : children;
    });
    pairBy(siblings, placeKey, &Pairing::pairUnique);
    pairBy(siblings, stepKey, &Pairing::pairUnique);
    if (!pairBySimilarity(siblings, Names::Equal)) {
      pairByPlace(siblings);
      pairBySimilarity(siblings, Names::Equal);
    }
    pairBy(siblings, placeKey);
    pairBy(siblings, stepKey);
    pairBy(siblings, childrenKey);
  }

  /// Where both names are still to be paired, two entities changed rather than swapped names.
  void pairRenamed(Candidates& siblings) {
    if (siblings.pairing.finished()) {
      return;
    }
    std::unordered_set<Fingerprint> oldNames;
    std::unordered_set<Fingerprint> keptNames;
    for (std::size_t i = 0; i < siblings.before.size(); ++i) {
      if (!siblings.pairing.newOf(i)) {
        oldNames.insert(before_.traitsOf(siblings.before[i]).name);
      }
    }
    for (std::size_t i = 0; i < siblings.after.size(); ++i) {
      if (const Fingerprint name = after_.traitsOf(siblings.after[i]).name;
          !siblings.pairing.oldOf(i) && oldNames.contains(name)) {
        keptNames.insert(name);
      }
    }
    for (const IndexedWorld* lostItsName : {&before_, &after_}) {
      pairBy(siblings, [&](const IndexedWorld& side, EntityIndex index) {
        const Traits& traits = side.traitsOf(index);
        return &side == lostItsName && keptNames.contains(traits.name)
                   ? Key()
                   : mix(traits.own(), traits.children);
      });
    }
  }

  /// Pairs namesakes that are alone in one cell of ever coarser grids. Of four grids that are
  /// shifted along the diagonal, one has no border between two points that are close.
  void pairByPlace(Candidates& siblings) {
    for (const double cellsPerMetre : {1024, 64, 8, 1}) {
      for (const double shift : {0.125, 0.375, 0.625, 0.875}) {
        const auto cellKey = [=](const IndexedWorld& side, EntityIndex index) {
          const Vec3 at =
              localPose(side[index]).position * cellsPerMetre + Vec3{shift, shift, shift};
          return side.prints().ofAll(stepKey(side, index), std::floor(at.x), std::floor(at.y),
                                     std::floor(at.z));
        };
        pairBy(siblings, cellKey, &Pairing::pairUnique);
      }
    }
  }

  /// Tries every pair. Returns false, and does nothing, if that would take more than linear time.
  bool pairBySimilarity(Candidates& siblings, Names names) {
    constexpr std::size_t kMostTrials = 4096;
    std::vector<std::size_t> oldOnes;
    std::vector<std::size_t> newOnes;
    for (std::size_t i = 0; i < std::max(siblings.before.size(), siblings.after.size()); ++i) {
      if (i < siblings.before.size() && !siblings.pairing.newOf(i)) {
        oldOnes.push_back(i);
      }
      if (i < siblings.after.size() && !siblings.pairing.oldOf(i)) {
        newOnes.push_back(i);
      }
    }
    if (oldOnes.size() * newOnes.size() > kMostTrials + siblings.before.size()) {
      return false;
    }
    std::multimap<double, std::pair<std::size_t, std::size_t>, std::greater<>> likeliest;
    for (const std::size_t i : oldOnes) {
      for (const std::size_t j : newOnes) {
        const EntityIndex a = siblings.before[i];
        const EntityIndex b = siblings.after[j];
        const bool sameName = stepKey(before_, a) == stepKey(after_, b);
        const double score =
            sameName || names == Names::Any ? similarity(before_, a, after_, b) : 0;
        if (sameName || score >= kRenameThreshold) {
          likeliest.emplace(score, std::pair(i, j));
        }
      }
    }
    for (const auto& [score, items] : likeliest) {
      if (!siblings.pairing.newOf(items.first) && !siblings.pairing.oldOf(items.second)) {
        siblings.pairing.pair(items.first, items.second);
      }
    }
    return true;
  }

  /// A parent that changed in every other way is known by where most of its children went.
  void matchParentsOfMoved() {
    for (std::size_t offset = before_.size(); offset-- > 0;) {
      const EntityIndex parent = entityAt(offset);
      std::map<EntityIndex, std::size_t> votes;
      for (const EntityIndex child : before_.childrenOf(parent)) {
        if (const auto partner = pairs_.newOf(offsetOf(child)); partner && isFreeBefore(parent)) {
          ++votes[after_[entityAt(*partner)].parent];
        }
      }
      votes.erase(EntityIndex::None);
      for (const auto& [heir, count] : votes) {
        if (2 * count >
                std::max(before_.childrenOf(parent).size(), after_.childrenOf(heir).size()) &&
            mayBeOneEntity(before_.traitsOf(parent), after_.traitsOf(heir))) {
          match(parent, heir);
        }
      }
    }
    descend();
  }

  const IndexedWorld& before_;
  const IndexedWorld& after_;
  Pairing& pairs_;
  std::vector<EntityPair> pending_;  ///< Pairs whose children are yet to be matched.
  std::vector<EntityPair> settled_;  ///< Those that may have children left over.
};

std::optional<EntityIndex> asEntity(std::optional<std::size_t> offset) {
  return offset ? std::optional(entityAt(*offset)) : std::nullopt;
}

}  // namespace

Matching::Matching(const IndexedWorld& before, const IndexedWorld& after)
    : pairs_(before.size(), after.size()) {
  Matcher(before, after, pairs_).run();
}

std::optional<EntityIndex> Matching::newOf(EntityIndex oldEntity) const {
  return oldEntity == EntityIndex::None ? oldEntity : asEntity(pairs_.newOf(offsetOf(oldEntity)));
}

std::optional<EntityIndex> Matching::oldOf(EntityIndex newEntity) const {
  return newEntity == EntityIndex::None ? newEntity : asEntity(pairs_.oldOf(offsetOf(newEntity)));
}

}  // namespace worldc::diff
