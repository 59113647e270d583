#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "worldc/runtime/ecs/slot_set.h"

namespace worldc::sim {

/// Lets a system cache what it works out from components. `Registry::addWatcher` makes one.
///
/// A watched slot is touched when one of the components is added or removed there, when a visitor
/// takes one by a reference that is not const, and when its entity is destroyed. It is then no
/// longer watched.
class Watcher {
 public:
  void watch(Slot slot) {
    count_ += watches(slot) ? 0 : 1;
    watched_.insert(slot);
  }
  bool watches(Slot slot) const { return watched_.contains(slot); }
  const detail::SlotSet& watched() const { return watched_; }

  void touch(Slot slot) {
    if (watches(slot)) {
      watched_.erase(slot);
      touched_.push_back(slot);
      --count_;
    }
  }
  void touch(detail::SlotRun run);
  void touch(const detail::SlotSet& slots);
  void touchAll() { touch(detail::SlotSet(watched_)); }

  bool isTouched() const { return !touched_.empty(); }
  /// The slots that have been touched since the last call.
  std::vector<Slot> takeTouched() { return std::exchange(touched_, {}); }

 private:
  void touchWord(std::size_t index, std::uint64_t bits);

  detail::SlotSet watched_;
  std::size_t count_ = 0;
  std::vector<Slot> touched_;
};

}  // namespace worldc::sim
