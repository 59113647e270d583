#include "worldc/compiler/tools/diff/similarity.h"

#include <algorithm>

#include "worldc/format/support/text.h"

namespace worldc::diff {
namespace {

bool haveSimilarNames(const Entity& a, const Entity& b) {
  const std::string_view name = a.name;
  return !a.name.empty() && !b.name.empty() &&
         (a.name.find(b.name) != std::string::npos || b.name.find(a.name) != std::string::npos ||
          nearestWord(b.name, std::span(&name, 1)));
}

bool shareFirstOrLastChild(const IndexedWorld& before, std::span<const EntityIndex> oldOnes,
                           const IndexedWorld& after, std::span<const EntityIndex> newOnes) {
  return before[oldOnes.front()].name == after[newOnes.front()].name ||
         before[oldOnes.back()].name == after[newOnes.back()].name;
}

}  // namespace

bool mayBeOneEntity(const Traits& a, const Traits& b) {
  return a.sort == b.sort && (a.id == 0 || b.id == 0 || a.id == b.id);
}

double similarity(const IndexedWorld& before, EntityIndex oldEntity, const IndexedWorld& after,
                  EntityIndex newEntity) {
  const Traits& oldTraits = before.traitsOf(oldEntity);
  const Traits& newTraits = after.traitsOf(newEntity);
  const Pose oldPose = localPose(before[oldEntity]);
  const Pose newPose = localPose(after[newEntity]);
  const double metres = length(oldPose.position - newPose.position);
  const double closeness = std::isfinite(metres) ? 1 / (1 + metres) : 0;
  const auto oldChildren = before.childrenOf(oldEntity);
  const auto newChildren = after.childrenOf(newEntity);
  // A parent is what it holds: most stand at the origin, and have no content to tell them by.
  const bool holdOtherThings = !oldChildren.empty() && !newChildren.empty() &&
                               !shareFirstOrLastChild(before, oldChildren, after, newChildren);
  if (holdOtherThings || !mayBeOneEntity(oldTraits, newTraits)) {
    return closeness;
  }
  return 2 * closeness +
         (oldTraits.content == newTraits.content && oldPose.scale == newPose.scale ? 1 : 0) +
         (haveSimilarNames(before[oldEntity], after[newEntity]) ? 1 : 0);
}

}  // namespace worldc::diff
