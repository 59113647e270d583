#include "worldc/runtime/ecs/watcher.h"

#include <algorithm>
#include <bit>

namespace worldc::sim {

void Watcher::touchWord(std::size_t index, std::uint64_t bits) {
  for (bits &= watched_.word(index); bits != 0; bits &= bits - 1) {
    touch(static_cast<Slot>(index * detail::SlotSet::kWordSlots) +
          static_cast<Slot>(std::countr_zero(bits)));
  }
}

void Watcher::touch(detail::SlotRun run) {
  constexpr Slot kWordSlots = detail::SlotSet::kWordSlots;
  const Slot end = run.first + run.count;
  for (Slot slot = run.first; count_ > 0 && slot < end;) {
    const Slot count = std::min(end - slot, kWordSlots - slot % kWordSlots);
    touchWord(slot / kWordSlots, UINT64_MAX >> (kWordSlots - count) << slot % kWordSlots);
    slot += count;
  }
}

void Watcher::touch(const detail::SlotSet& slots) {
  const std::size_t words = count_ > 0 ? std::min(slots.wordCount(), watched_.wordCount()) : 0;
  for (std::size_t index = 0; index < words; ++index) {
    touchWord(index, slots.word(index));
  }
}

}  // namespace worldc::sim
