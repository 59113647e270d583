#pragma once

// How components lie in memory. A component stays at its entity's slot for life, so traversals
// follow the handles and never the history of the storage. Archetype tables and packed sets waste
// less room on a scattered component, but reorder entities whenever one is removed.

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "worldc/format/model/record.h"
#include "worldc/runtime/ecs/slot_set.h"

namespace worldc::sim {

/// Any copyable value with a default. One that is trivially copyable and lists its fields with
/// `WORLDC_RECORD` is stored as an array per field, which lets loops over it vectorise.
template <class T>
concept Component = std::semiregular<T> && std::is_class_v<T>;

namespace detail {

template <class T>
concept StoredByField = Record<T> && std::is_trivially_copyable_v<T> && !std::is_empty_v<T>;

template <class T>
class WholePage {
 public:
  T& load(std::size_t index) { return values_[index]; }
  void store(std::size_t index, T value) { values_[index] = std::move(value); }
  void prefetch(std::size_t index) { __builtin_prefetch(&values_[index]); }
  /// Lets go of whatever the value owns.
  void release(std::size_t index) { values_[index] = T(); }

 private:
  std::array<T, kPageSlots> values_;
};

/// Calls `visit` with each pair of matching innermost fields.
template <class A, class B, class Visit>
void forEachLeafPair(A& a, B& b, Visit& visit) {
  if constexpr (Record<A>) {
    a.visitFields([&](auto&... ofA) {
      b.visitFields([&](auto&... ofB) { (forEachLeafPair(ofA, ofB, visit), ...); });
    });
  } else {
    visit(a, b);
  }
}

template <class Leaf>
using BitsOf = std::conditional_t<sizeof(Leaf) == 4, std::uint32_t, std::uint64_t>;

template <class Leaf>
concept Real = std::is_same_v<Leaf, float> || std::is_same_v<Leaf, double>;

template <class Leaf>
void storeIfChanged(Leaf& stored, const Leaf& before, const Leaf& after) {
  if constexpr (Real<Leaf>) {
    stored =
        std::bit_cast<BitsOf<Leaf>>(before) == std::bit_cast<BitsOf<Leaf>>(after) ? stored : after;
  } else if (before != after) {
    stored = after;
  }
}

/// `stored` must still equal `before`. Flipping the bits that differ needs no branch, which would
/// keep a loop from vectorising, and still compiles to nothing for a field that is never assigned.
template <class Leaf>
void flipToChanged(Leaf& stored, const Leaf& before, const Leaf& after) {
  if constexpr (Real<Leaf>) {
    const auto bits = [](Leaf number) { return std::bit_cast<BitsOf<Leaf>>(number); };
    stored = std::bit_cast<Leaf>(bits(stored) ^ (bits(before) ^ bits(after)));
  } else {
    storeIfChanged(stored, before, after);
  }
}

/// An array for each innermost field. Components are copied in and out; once that is inlined, the
/// compiler drops the fields that go unused, and their arrays never enter the cache.
template <class T, std::size_t Size = kPageSlots>
class FieldPage {
 public:
  T load(std::size_t index) {
    T value;
    visitLeaves(index, value, value, [](const auto& stored, auto& leaf, auto&) { leaf = stored; });
    return value;
  }

  void store(std::size_t index, const T& value) {
    visitLeaves(index, value, value, [](auto& stored, auto& leaf, auto&) { stored = leaf; });
  }

  void storeChanges(std::size_t index, const T& before, const T& after) {
    visitLeaves(index, before, after, [](auto&... leaves) { storeIfChanged(leaves...); });
  }

  /// Nothing else may have written the component since it was loaded.
  void storeWithoutBranching(std::size_t index, const T& before, const T& after) {
    visitLeaves(index, before, after, [](auto&... leaves) { flipToChanged(leaves...); });
  }

  [[gnu::flatten]] void prefetch(std::size_t index) {
    const T shape;
    visitLeaves(index, shape, shape, [](auto& stored, auto&...) { __builtin_prefetch(&stored); });
  }

  void release(std::size_t /*index*/) {}

 private:
  /// Arrays a power of two apart would compete for the same sets of the cache.
  static constexpr std::size_t kArrayLength = Size + 16;

  template <class Value, class Visit>
  void visitLeaves(std::size_t index, Value& a, Value& b, Visit visit) {
    std::byte* array = bytes_.data();
    auto step = [&]<class Leaf>(Leaf& ofA, Leaf& ofB) {
      visit(reinterpret_cast<std::remove_const_t<Leaf>*>(array)[index], ofA, ofB);
      array += sizeof(Leaf) * kArrayLength;
    };
    forEachLeafPair(a, b, step);
  }

  alignas(std::max_align_t) std::array<std::byte, sizeof(T) * kArrayLength> bytes_;
};

template <class T>
using Page = std::conditional_t<StoredByField<T>, FieldPage<T>, WholePage<T>>;

}  // namespace detail
}  // namespace worldc::sim
