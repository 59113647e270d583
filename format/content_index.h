#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace worldc {

/// Finds the items of a list by their content. It is one flat array, as the nodes of a standard
/// hash table took a tenth of the time of building a scene of many models.
template <class Item>
class ContentIndex {
 public:
  ContentIndex() = default;
  explicit ContentIndex(std::size_t expected) : slots_(std::bit_ceil(2 * expected + 1)) {}

  /// The number, from 1, of an equal item. If there is none it is 0, and the caller must set it.
  std::uint32_t& numberOf(const Item& item, std::uint64_t hash, const std::vector<Item>& items) {
    if (2 * items.size() >= slots_.size()) {
      grow();
    }
    const auto brief = static_cast<std::uint32_t>(hash >> 32);
    Slot& slot =
        probe(brief, [&](Slot at) { return at.hash == brief && items[at.number - 1] == item; });
    slot.hash = brief;
    return slot.number;
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number = 0;
  };

  template <class Matches>
  Slot& probe(std::uint32_t hash, Matches matches) {
    for (std::size_t at = hash;; ++at) {
      if (Slot& slot = slots_[at & (slots_.size() - 1)]; slot.number == 0 || matches(slot)) {
        return slot;
      }
    }
  }

  void grow() {
    const std::size_t size = std::max<std::size_t>(16, 2 * slots_.size());
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(size))) {
      if (slot.number != 0) {
        probe(slot.hash, [](Slot) { return false; }) = slot;
      }
    }
  }

  std::vector<Slot> slots_;
};

}  // namespace worldc
