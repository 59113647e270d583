#include "worldc/runtime/ecs/slot_set.h"

#include <algorithm>
#include <bit>
#include <utility>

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

SlotScan::SlotScan(std::span<const Condition> conditions, std::size_t firstWord,
                   std::size_t endWord)
    : conditions_(conditions), nextWord_(firstWord), endWord_(endWord) {
  for (const auto& [set, member] : conditions) {
    if (member) {
      endWord_ = std::min(endWord_, set ? set->wordCount() : 0);
    }
  }
}

bool SlotSet::isPageUniform(std::size_t firstWord, bool member) const {
  if (firstWord + kPageWords > words_.size()) {
    return !member && firstWord >= words_.size();
  }
  const std::uint64_t expected = member ? UINT64_MAX : 0;
  std::uint64_t differences = 0;
  for (const std::uint64_t bits : std::span(words_).subspan(firstWord).first<kPageWords>()) {
    differences |= bits ^ expected;
  }
  return differences == 0;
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
  const auto holdsForPage = [this](const Condition& condition) {
    return !condition.set || condition.set->isPageUniform(nextWord_, condition.member);
  };
  if (unvisited_ == 0 && nextWord_ % SlotSet::kPageWords == 0 &&
      nextWord_ + SlotSet::kPageWords <= endWord_ &&
      std::ranges::all_of(conditions_, holdsForPage)) {
    return SlotRun{
        static_cast<Slot>(std::exchange(nextWord_, nextWord_ + SlotSet::kPageWords)) * kWordSlots,
        kPageSlots};
  }
  while (unvisited_ == 0) {
    if (nextWord_ >= endWord_) {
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

std::span<const Slot> Declined::slotsIn(SlotRun run) {
  constexpr Slot kBlock = 8;
  const auto isClear = [this](Slot first) {
    std::uint64_t any = 0;
    for (const double flag : std::span(flags_).subspan(first).first<kBlock>()) {
      any |= std::bit_cast<std::uint64_t>(flag);
    }
    return any == 0;
  };
  std::size_t count = 0;
  for (Slot first = 0; first < run.count; first += kBlock) {
    if (first + kBlock <= run.count && isClear(first)) {
      continue;
    }
    for (Slot offset = first; offset < std::min(first + kBlock, run.count); ++offset) {
      slots_[count] = run.first + offset;
      count += flags_[offset] > 0 ? 1U : 0U;
    }
  }
  return std::span(slots_).first(count);
}

}  // namespace worldc::sim::detail
