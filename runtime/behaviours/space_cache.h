#pragma once

#include <cstdint>
#include <vector>

#include "worldc/runtime/space.h"

namespace worldc::sim {

/// Stands for the world, as the parent of an entity that has none.
inline constexpr Slot kNoParent = UINT32_MAX;

constexpr Slot slotOfParent(EntityId parent) {
  return parent == EntityId::None ? kNoParent : slotOf(parent);
}

/// The spaces of the entities that a system has asked about, kept until one of their ancestors may
/// have moved. Use it through `SpaceCache`.
class SpaceIndex {
 public:
  /// `version` is that of the simulation. Whenever a space is dropped, `dependents` is touched at
  /// each child.
  SpaceIndex(Registry& registry, std::uint32_t version, Watcher* dependents = nullptr);

  /// Drops the spaces that may have changed. Call it before reading, if anything may have moved.
  void refresh();
  /// For a move that the registry has not been told of since the last `refresh`.
  void touch(Slot slot) { watcher_.touch(slot); }
  void touch(const detail::SlotSet& slots) { watcher_.touch(slots); }
  /// Whether any space depends on the entity's pose.
  bool dependsOn(Slot slot) const { return watcher_.watches(slot); }

 protected:
  using Entry = std::uint32_t;
  static constexpr Entry kWorld = 0;
  static constexpr Entry kAbsent = UINT32_MAX;

  Entry entryOf(Slot slot) const {
    return slot < entries_.size() ? entries_[slot] : slot == kNoParent ? kWorld : kAbsent;
  }
  /// Works the space out unless it is known, and adds each new entry to `added`.
  Entry load(Slot slot, std::vector<Slot>& added);
  const Space& spaceAt(Entry entry) const { return spaces_[entry]; }
  std::size_t entryCount() const { return spaces_.size(); }

  const Registry& registry_;

 private:
  void drop(Slot slot);

  Watcher& watcher_;  ///< With a slot, it watches all of the slot's ancestors.
  Watcher* dependents_;
  std::size_t mostLevelsAtOnce_;
  std::vector<Entry> entries_;  ///< By slot.
  std::vector<Space> spaces_{Space()};
  std::vector<Entry> vacant_;
};

/// Keeps a `Frame` for each space: what one system derives from it. A frame is constructed from the
/// space, the registry and the entity.
template <class Frame>
class SpaceCache : public SpaceIndex {
 public:
  using SpaceIndex::SpaceIndex;

  /// Null unless it is known already. Threads may call this at once.
  const Frame* find(Slot slot) const {
    const Entry entry = entryOf(slot);
    return entry == kAbsent ? nullptr : &frames_[entry];
  }

  /// Valid until the next call.
  const Frame& get(Slot slot) {
    if (const Frame* known = find(slot)) {
      return *known;
    }
    added_.clear();
    const Entry entry = load(slot, added_);
    frames_.resize(entryCount(), frames_.front());
    for (const Slot one : added_) {
      frames_[entryOf(one)] = Frame(spaceAt(entryOf(one)), registry_, registry_.occupant(one));
    }
    return frames_[entry];
  }

 private:
  std::vector<Frame> frames_{Frame(Space(), registry_, EntityId::None)};
  std::vector<Slot> added_;
};

}  // namespace worldc::sim
