#include "worldc/compiler/tools/diff/pairing.h"

#include <algorithm>
#include <tuple>

namespace worldc::diff {
namespace {

struct KeyedItem {
  Fingerprint key;
  bool isNew;
  std::size_t item;
  auto operator<=>(const KeyedItem&) const = default;
};

/// Calls `visit(oldItems, newItems)` with the free items of each key, in order.
template <class Visit>
void forEachKey(const Pairing& pairing, Pairing::Keys oldKeys, Pairing::Keys newKeys, Visit visit) {
  std::vector<KeyedItem> free;
  for (const bool isNew : {false, true}) {
    const Pairing::Keys keys = isNew ? newKeys : oldKeys;
    for (std::size_t item = 0; item < keys.size(); ++item) {
      if (const auto key = keys[item];
          key && !(isNew ? pairing.oldOf(item) : pairing.newOf(item))) {
        free.push_back({*key, isNew, item});
      }
    }
  }
  std::ranges::sort(free);
  for (auto first = free.begin(); first != free.end();) {
    const auto end =
        std::find_if(first, free.end(), [&](const KeyedItem& it) { return it.key != first->key; });
    const auto firstNew = std::ranges::find_if(first, end, &KeyedItem::isNew);
    visit(std::span(first, firstNew), std::span(firstNew, end));
    first = end;
  }
}

}  // namespace

bool Pairing::keepsOrder() const {
  std::vector<std::optional<std::size_t>> paired = oldOf_;
  std::erase(paired, std::nullopt);
  return std::ranges::is_sorted(paired);
}

void Pairing::pair(std::size_t oldItem, std::size_t newItem) {
  newOf_[oldItem] = newItem;
  oldOf_[newItem] = oldItem;
  ++pairs_;
}

void Pairing::pairUnique(Keys oldKeys, Keys newKeys) {
  forEachKey(*this, oldKeys, newKeys, [this](auto oldItems, auto newItems) {
    if (oldItems.size() == 1 && newItems.size() == 1) {
      pair(oldItems.front().item, newItems.front().item);
    }
  });
}

void Pairing::pairEqual(Keys oldKeys, Keys newKeys) {
  pairUnique(oldKeys, newKeys);
  pairNeighbours(oldKeys, newKeys);
  pairInOrder(oldKeys, newKeys);
}

void Pairing::pairNeighbours(Keys oldKeys, Keys newKeys) {
  // One step before the first item wraps round, and so is out of range too.
  const auto pairIfEqual = [&](std::size_t oldItem, std::size_t newItem) {
    if (oldItem < newOf_.size() && newItem < oldOf_.size() && !newOf_[oldItem] &&
        !oldOf_[newItem] && oldKeys[oldItem] && oldKeys[oldItem] == newKeys[newItem]) {
      pair(oldItem, newItem);
    }
  };
  pairIfEqual(0, 0);
  for (std::size_t item = 0; item < newOf_.size(); ++item) {
    if (const auto partner = newOf_[item]) {
      pairIfEqual(item + 1, *partner + 1);
    }
  }
  pairIfEqual(newOf_.size() - 1, oldOf_.size() - 1);
  for (std::size_t item = newOf_.size(); item-- > 0;) {
    if (const auto partner = newOf_[item]) {
      pairIfEqual(item - 1, *partner - 1);
    }
  }
}

void Pairing::pairInOrder(Keys oldKeys, Keys newKeys) {
  forEachKey(*this, oldKeys, newKeys, [this](auto oldItems, auto newItems) {
    for (std::size_t i = 0; i < std::min(oldItems.size(), newItems.size()); ++i) {
      pair(oldItems[i].item, newItems[i].item);
    }
  });
}

}  // namespace worldc::diff
