#pragma once

#include <cstdint>

namespace worldc::sim {

/// A slot and the generation of its occupant, so that the handle of a destroyed entity never
/// names the slot's next one. Handles compare in the order of their slots.
enum class EntityId : std::uint64_t { None = 0 };

using Slot = std::uint32_t;
using Generation = std::uint32_t;  ///< From 1.

constexpr EntityId makeEntityId(Slot slot, Generation generation) {
  return EntityId{std::uint64_t{slot} << 32 | generation};
}
constexpr Slot slotOf(EntityId entity) {
  return static_cast<Slot>(static_cast<std::uint64_t>(entity) >> 32);
}
constexpr Generation generationOf(EntityId entity) {
  return static_cast<Generation>(static_cast<std::uint64_t>(entity));
}

}  // namespace worldc::sim
