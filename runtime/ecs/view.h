#pragma once

// Unchecked access to components by slot, for a system that keeps its own list of entities. Both
// kinds stay valid until an entity or a component is added or removed. Threads may share them, as
// long as no slot is used by one while another writes it.

#include "worldc/runtime/ecs/parameters.h"

namespace worldc::sim {

template <Component T>
class View {
 public:
  explicit View(const detail::Store<T>& store) : store_(&store) {}

  const detail::SlotSet& slots() const { return store_->slots(); }
  bool has(Slot slot) const { return slots().contains(slot); }
  /// The slot must have one.
  decltype(auto) operator[](Slot slot) const {
    return store_->pageOf(slot).load(slot % detail::kPageSlots);
  }
  /// For a loop over a run of slots that starts there.
  detail::Cursor<const T&> from(Slot first) const { return {store_->pageOf(first), first}; }

 protected:
  const detail::Store<T>* store_;
};

template <Component T>
class WritableView : public View<T> {
 public:
  using View<T>::View;

  /// Calls `edit` with the component, and stores the fields that it changes.
  template <class Edit>
  [[gnu::flatten]] void edit(Slot slot, Edit edit) const {
    detail::call(edit, detail::WriteBack::WithoutBranching, editFrom(slot).at(0));
  }
  void set(Slot slot, const T& component) const {
    this->store_->pageOf(slot).store(slot % detail::kPageSlots, component);
  }
  detail::Cursor<T&> editFrom(Slot first) const { return {this->store_->pageOf(first), first}; }
};

}  // namespace worldc::sim
