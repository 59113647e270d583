#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace worldc::syntax {

constexpr bool isAscii(char c) { return static_cast<signed char>(c) >= 0; }

/// The first byte that is one of `Stops`, a control character or beyond ASCII; or else `end`.
template <char... Stops>
[[gnu::always_inline]] inline const char* findSpecial(const char* next, const char* end) {
  using Block = signed char __attribute__((vector_size(16)));
  static_assert(std::endian::native == std::endian::little);
  for (; end - next >= std::ptrdiff_t{sizeof(Block)}; next += sizeof(Block)) {
    Block block;
    std::memcpy(&block, next, sizeof block);
    const Block found = ((block < ' ') | ... | (block == Stops));
    if (const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(found);
        (low | high) != 0) {
      return next + (low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high)) / 8;
    }
  }
  while (next != end && static_cast<signed char>(*next) >= ' ' && ((*next != Stops) && ...)) {
    ++next;
  }
  return next;
}

}  // namespace worldc::syntax
