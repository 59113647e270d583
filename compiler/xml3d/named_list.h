#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace worldc::xml3d {

/// Places in a list, in rising order.
using Positions = std::vector<std::size_t>;

/// Items in order, some of which have names. It holds only what differs from the list that it
/// extends, so extending a long list costs no more than extending a short one.
template <class Item>
class NamedList {
 public:
  NamedList() = default;

  /// `base` must outlive it, and change no more.
  static NamedList extending(const NamedList& base) {
    NamedList list;
    list.base_ = base.own_.empty() ? base.base_ : &base;
    list.size_ = base.size_;
    return list;
  }

  std::size_t size() const { return size_; }

  const Item& operator[](std::size_t position) const {
    for (const NamedList* list = this;; list = list->base_) {
      if (const auto found = list->own_.find(position); found != list->own_.end()) {
        return *found->second;
      }
    }
  }

  std::optional<std::size_t> find(std::string_view name) const {
    for (const NamedList* list = this; list; list = list->base_) {
      if (const auto found = list->positions_.find(name); found != list->positions_.end()) {
        return found->second;
      }
    }
    return std::nullopt;
  }

  std::vector<std::string_view> names() const {
    std::vector<std::string_view> all;
    for (std::size_t i = 0; i < size_; ++i) {
      if (const std::string_view name = (*this)[i].name; !name.empty()) {
        all.push_back(name);
      }
    }
    return all;
  }

  /// The items that it has replaced or added, by position.
  const std::map<std::size_t, const Item*>& changes() const { return own_; }

  /// Replaces an item with one of the same name, or adds one if `position` is `size()`.
  void set(std::size_t position, const Item& item) {
    own_[position] = &item;
    if (position == size_) {
      ++size_;
      if (!item.name.empty()) {
        positions_.emplace(item.name, position);
      }
    }
  }

 private:
  const NamedList* base_ = nullptr;
  std::size_t size_ = 0;
  std::map<std::size_t, const Item*> own_;
  std::unordered_map<std::string_view, std::size_t> positions_;  ///< Of the names that it added.
};

}  // namespace worldc::xml3d
