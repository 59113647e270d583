#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "worldc/runtime/ecs/pages.h"
#include "worldc/runtime/ecs/watcher.h"

namespace worldc::sim::detail {

/// Numbers the component types of the process as they are first used. No result depends on it.
using TypeNumber = std::size_t;
TypeNumber nextTypeNumber();

template <class T>
TypeNumber typeNumber() {
  static const TypeNumber kNumber = nextTypeNumber();
  return kNumber;
}

class AnyStore {
 public:
  virtual ~AnyStore() = default;
  virtual void erase(Slot slot) = 0;
  const SlotSet& slots() const { return slots_; }

  /// `where` is a slot, a run of them, or a set.
  void touch(const auto& where) const {
    for (Watcher* watcher : watchers) {
      watcher->touch(where);
    }
  }
  /// The same, for components that stay but may get other values.
  void noteEdit(const auto& where) {
    ++edits;
    touch(where);
  }

  std::vector<Watcher*> watchers;
  std::uint64_t edits = 0;

 protected:
  SlotSet slots_;
};

/// All components of one type. Pages never move, and are made only where the type is used.
template <class T>
class Store final : public AnyStore {
 public:
  Page<T>& pageOf(Slot slot) const { return *pages_[slot / kPageSlots]; }

  void put(Slot slot, T value) {
    const std::size_t page = slot / kPageSlots;
    if (page >= pages_.size()) {
      pages_.resize(page + 1);
    }
    if (!pages_[page]) {
      pages_[page] = std::make_unique_for_overwrite<Page<T>>();
    }
    pages_[page]->store(slot % kPageSlots, std::move(value));
    slots_.insert(slot);
    touch(slot);
  }

  void erase(Slot slot) override {
    pageOf(slot).release(slot % kPageSlots);
    slots_.erase(slot);
    touch(slot);
  }

 private:
  std::vector<std::unique_ptr<Page<T>>> pages_;
};

/// What a registry keeps by slot.
struct Storage {
  std::vector<Generation> generations;
  std::vector<std::unique_ptr<AnyStore>> stores;  ///< By type number; null until first needed.

  const SlotSet* slotsWith(TypeNumber type) const {
    return type < stores.size() && stores[type] ? &stores[type]->slots() : nullptr;
  }

  bool has(Slot slot, TypeNumber type) const {
    const SlotSet* slots = slotsWith(type);
    return slots != nullptr && slots->contains(slot);
  }

  /// The slot must have a `T`.
  template <class T>
  Page<T>& pageOf(Slot slot) const {
    return static_cast<const Store<T>&>(*stores[typeNumber<T>()]).pageOf(slot);
  }

  /// An empty one if the type has none yet.
  template <class T>
  const Store<T>& storeOf() const {
    static const Store<T> kEmpty;
    return slotsWith(typeNumber<T>()) ? static_cast<const Store<T>&>(*stores[typeNumber<T>()])
                                      : kEmpty;
  }

  template <class T>
  Store<T>& makeStore() {
    const TypeNumber type = typeNumber<T>();
    if (type >= stores.size()) {
      stores.resize(type + 1);
    }
    if (!stores[type]) {
      stores[type] = std::make_unique<Store<T>>();
    }
    return static_cast<Store<T>&>(*stores[type]);
  }

  template <class T>
  void put(Slot slot, T value) {
    makeStore<T>().put(slot, std::move(value));
  }
};

}  // namespace worldc::sim::detail
