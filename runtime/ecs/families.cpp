#include "worldc/runtime/ecs/families.h"

#include <algorithm>

namespace worldc::sim::detail {

void ChildIndex::attach(Slot child, Slot parent) {
  detach(child);
  links_.resize(std::max(links_.size(), std::size_t{std::max(child, parent)} + 1));
  const Slot next = links_[parent].firstChild;
  links_[child].parent = parent;
  links_[child].next = next;
  links_[parent].firstChild = child;
  if (next != kNobody) {
    links_[next].previous = child;
  }
}

void ChildIndex::detach(Slot child) {
  if (child >= links_.size() || links_[child].parent == kNobody) {
    return;
  }
  const auto [parent, firstChild, previous, next] = links_[child];
  (previous == kNobody ? links_[parent].firstChild : links_[previous].next) = next;
  if (next != kNobody) {
    links_[next].previous = previous;
  }
  links_[child] = {.firstChild = firstChild};
}

void ChildIndex::appendChildren(Slot parent, std::vector<Slot>& slots) const {
  if (parent < links_.size()) {
    for (Slot child = links_[parent].firstChild; child != kNobody; child = links_[child].next) {
      slots.push_back(child);
    }
  }
}

}  // namespace worldc::sim::detail
