#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "worldc/compiler/tools/diff/fingerprint.h"

namespace worldc::diff {

/// Pairs the items of an old list with those of a new one, by one kind of key after another.
class Pairing {
 public:
  /// One for each item of a list. An item without a key is skipped.
  using Keys = std::span<const std::optional<Fingerprint>>;

  Pairing(std::size_t oldCount, std::size_t newCount) : newOf_(oldCount), oldOf_(newCount) {}

  std::optional<std::size_t> newOf(std::size_t oldItem) const { return newOf_[oldItem]; }
  std::optional<std::size_t> oldOf(std::size_t newItem) const { return oldOf_[newItem]; }
  /// Whether one of the lists is used up.
  bool finished() const { return pairs_ == newOf_.size() || pairs_ == oldOf_.size(); }
  /// Whether the paired items stand in the same order in both lists.
  bool keepsOrder() const;

  void pair(std::size_t oldItem, std::size_t newItem);

  /// Pairs the free items whose key no other free item has.
  void pairUnique(Keys oldKeys, Keys newKeys);

  /// Pairs all that it can. Of twins it prefers those beside a pair or an end, so that one more
  /// twin does not read as a reordering. This is Heckel's method, which takes linear time.
  void pairEqual(Keys oldKeys, Keys newKeys);

 private:
  void pairNeighbours(Keys oldKeys, Keys newKeys);
  void pairInOrder(Keys oldKeys, Keys newKeys);

  std::vector<std::optional<std::size_t>> newOf_;
  std::vector<std::optional<std::size_t>> oldOf_;
  std::size_t pairs_ = 0;
};

}  // namespace worldc::diff
