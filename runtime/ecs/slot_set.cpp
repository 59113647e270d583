#include "worldc/runtime/ecs/slot_set.h"

#include <algorithm>
#include <bit>

namespace worldc::sim::detail {

void SlotSet::insert(Slot slot) {
  if (slot / kWordSlots >= words_.size()) {
    words_.resize(slot / kWordSlots + 1);
  }
  words_[slot / kWordSlots] |= bitOf(slot);
}

void SlotSet::erase(Slot slot) {
  if (contains(slot)) {
    words_[slot / kWordSlots] &= ~bitOf(slot);
  }
}

SlotScan::SlotScan(std::span<const Condition> conditions) : conditions_(conditions) {
  for (const auto& [set, member] : conditions) {
    if (member) {
      endWord_ = std::min(endWord_, set ? set->wordCount() : 0);
    }
  }
}

std::uint64_t SlotScan::matches(std::size_t word) const {
  std::uint64_t bits = UINT64_MAX;
  for (const auto& [set, member] : conditions_) {
    if (set) {
      bits &= member ? set->word(word) : ~set->word(word);
    }
  }
  return bits;
}

std::optional<SlotRun> SlotScan::next() {
  constexpr Slot kWordSlots = SlotSet::kWordSlots;
  while (unvisited_ == 0) {
    if (nextWord_ == endWord_) {
      return std::nullopt;
    }
    unvisited_ = matches(nextWord_++);
  }
  const auto start = static_cast<Slot>(std::countr_zero(unvisited_));
  SlotRun run{.first = static_cast<Slot>(nextWord_ - 1) * kWordSlots + start,
              .count = static_cast<Slot>(std::countr_one(unvisited_ >> start))};
  if (start + run.count < kWordSlots) {
    unvisited_ &= UINT64_MAX << (start + run.count);
    return run;
  }
  unvisited_ = 0;
  while ((run.first + run.count) % kPageSlots != 0 && nextWord_ != endWord_ &&
         matches(nextWord_) == UINT64_MAX) {
    run.count += kWordSlots;
    ++nextWord_;
  }
  return run;
}

}  // namespace worldc::sim::detail
