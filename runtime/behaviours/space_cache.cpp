#include "worldc/runtime/behaviours/space_cache.h"

#include <algorithm>
#include <utility>

namespace worldc::sim {
namespace {

/// A space is built from the inside out, which rounds least but costs a step for each ancestor.
/// Since version 2, what lies further out than this comes from the cache instead.
constexpr std::size_t kMostLevelsAtOnce = 32;

Space nested(const Space& outer, const Space& inner) {
  const auto turned = [&](Vec3 axis) {
    return outer.x * axis.x + outer.y * axis.y + outer.z * axis.z;
  };
  return {turned(inner.x), turned(inner.y), turned(inner.z), turned(inner.origin) + outer.origin};
}

}  // namespace

SpaceIndex::SpaceIndex(Registry& registry, std::uint32_t version, Watcher* dependents)
    : registry_(registry),
      watcher_(registry.addWatcher<Pose, Parent>()),
      dependents_(dependents),
      mostLevelsAtOnce_(version < 2 ? SIZE_MAX : kMostLevelsAtOnce) {}

void SpaceIndex::refresh() {
  std::vector<Slot> children;
  while (watcher_.isTouched()) {
    for (const Slot slot : watcher_.takeTouched()) {
      drop(slot);
      children.clear();
      registry_.appendChildren(slot, children);
      for (const Slot child : children) {
        watcher_.touch(child);
        if (dependents_) {
          dependents_->touch(child);
        }
      }
    }
  }
}

void SpaceIndex::drop(Slot slot) {
  if (entryOf(slot) != kAbsent) {
    vacant_.push_back(std::exchange(entries_[slot], kAbsent));
  }
}

SpaceIndex::Entry SpaceIndex::load(Slot slot, std::vector<Slot>& added) {
  if (const Entry known = entryOf(slot); known != kAbsent) {
    return known;
  }
  const View<Pose> poses = registry_.view<Pose>();
  const View<Parent> parents = registry_.view<Parent>();
  Space space;
  Slot above = slot;
  for (std::size_t level = 0; above != kNoParent && level < mostLevelsAtOnce_; ++level) {
    watcher_.watch(above);
    space = space.within(poses.has(above) ? poses[above] : Pose());
    above = parents.has(above) ? slotOf(parents[above].entity) : kNoParent;
  }
  if (above != kNoParent) {
    const Entry outer = load(above, added);
    space = nested(spaces_[outer], space);
  }
  if (vacant_.empty()) {
    vacant_.push_back(static_cast<Entry>(spaces_.size()));
    spaces_.emplace_back();
  }
  const Entry entry = vacant_.back();
  vacant_.pop_back();
  spaces_[entry] = space;
  entries_.resize(std::max<std::size_t>(entries_.size(), slot + 1), kAbsent);
  added.push_back(slot);
  return entries_[slot] = entry;
}

}  // namespace worldc::sim
