#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "worldc/runtime/ecs/entity_id.h"

namespace worldc::sim::detail {

/// Components are allocated for this many consecutive slots at a time.
inline constexpr Slot kPageSlots = 1024;

/// One bit a slot.
class SlotSet {
 public:
  static constexpr Slot kWordSlots = 64;
  static constexpr std::size_t kPageWords = kPageSlots / kWordSlots;

  bool contains(Slot slot) const { return (word(slot / kWordSlots) & bitOf(slot)) != 0; }
  void insert(Slot slot);
  void erase(Slot slot);

  /// Makes each of so many words `wordAt(index)`. Returns whether any slot is then a member.
  template <class WordAt>
  bool assign(std::size_t count, WordAt wordAt) {
    words_.resize(count);
    std::uint64_t any = 0;
    for (std::size_t index = 0; index < count; ++index) {
      any |= words_[index] = wordAt(index);
    }
    return any != 0;
  }

  /// Whether every slot of the page that starts at that word is a member, or else every slot is
  /// not.
  bool isPageUniform(std::size_t firstWord, bool member) const;

  std::size_t wordCount() const { return words_.size(); }
  std::uint64_t word(std::size_t index) const { return index < words_.size() ? words_[index] : 0; }

 private:
  static constexpr std::uint64_t bitOf(Slot slot) { return std::uint64_t{1} << slot % kWordSlots; }

  std::vector<std::uint64_t> words_;
};

/// Consecutive slots of one page.
struct SlotRun {
  Slot first = 0;
  Slot count = 0;
};

/// Walks upwards through the slots that meet every condition.
class SlotScan {
 public:
  struct Condition {
    const SlotSet* set = nullptr;  ///< Null stands for the empty set.
    bool member = true;

    bool holdsFor(Slot slot) const { return (set != nullptr && set->contains(slot)) == member; }
  };

  /// At least one condition must ask for membership.
  explicit SlotScan(std::span<const Condition> conditions, std::size_t firstWord = 0,
                    std::size_t endWord = SIZE_MAX);

  std::optional<SlotRun> next();

 private:
  std::uint64_t matches(std::size_t word) const;

  std::span<const Condition> conditions_;
  std::size_t nextWord_;
  std::size_t endWord_;
  std::uint64_t unvisited_ = 0;  ///< Of the word before `nextWord_`.
};

/// The few slots of a run that a vectorised loop has left for later.
class Declined {
 public:
  void note(std::size_t offset, bool declined) { flags_[offset] = declined ? 1 : 0; }

  /// Every offset of the run must have been noted. Valid until the next call.
  std::span<const Slot> slotsIn(SlotRun run);

 private:
  std::array<double, kPageSlots> flags_;  ///< As wide as the arithmetic, to keep vectors full.
  std::array<Slot, kPageSlots> slots_;
};

}  // namespace worldc::sim::detail
