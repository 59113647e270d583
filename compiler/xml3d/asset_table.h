#pragma once

// An asset after inheritance, but before any data is worked out. An entry is kept as a list of
// layers and resolved late, so that an override reaches everything that includes it.
// Tables and entries never change once built, and heirs share all that they leave alone.

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "worldc/validator/xml3d/node.h"

namespace worldc::xml3d {

/// Items in order, some of which have names.
template <class Item>
class NamedList {
 public:
  const std::vector<const Item*>& items() const { return items_; }

  std::optional<std::size_t> find(std::string_view name) const {
    const auto found = positions_ ? positions_->find(name) : typename Positions::const_iterator();
    return positions_ && found != positions_->end() ? std::optional(found->second) : std::nullopt;
  }

  std::vector<std::string_view> names() const {
    std::vector<std::string_view> all;
    for (const Item* item : items_) {
      if (!item->name.empty()) {
        all.push_back(item->name);
      }
    }
    return all;
  }

  void replace(std::size_t position, const Item& item) { items_[position] = &item; }

  void append(const Item& item) {
    if (!item.name.empty()) {
      if (positions_.use_count() != 1) {
        positions_ = std::make_shared<Positions>(positions_ ? *positions_ : Positions());
      }
      positions_->emplace(item.name, items_.size());
    }
    items_.push_back(&item);
  }

 private:
  using Positions = std::unordered_map<std::string_view, std::size_t>;

  std::vector<const Item*> items_;
  std::shared_ptr<Positions> positions_;  ///< Shared with copies, until one of them gains a name.
};

/// One declaration of an entry on top of all the earlier ones.
struct Entry {
  std::size_t serial = 0;
  std::string_view name;
  const Node* layer = nullptr;
  const Entry* below = nullptr;
  const Node* mesh = nullptr;  ///< The last `<assetmesh>`: it sets type, transform and visibility.
  const Node* material = nullptr;  ///< The last layer that names one.
  std::vector<std::string_view> classes;
  std::size_t levelsUp = 0;  ///< How far above its table its includes reach.

  /// From the base on.
  std::vector<const Node*> layers() const;
};

struct Table {
  std::size_t serial = 0;
  std::string_view name;  ///< As a sub-asset.
  const Node* node = nullptr;
  const Table* base = nullptr;
  NamedList<Entry> entries;
  NamedList<Table> children;
  std::vector<const Node*> matches;  ///< They also apply to the entries that heirs add.
  const Node* material = nullptr;
  const Node* transform = nullptr;
  std::optional<Selector> pick;
  std::string_view gap;  ///< A `src` that could not be had, and may have held anything.

  std::size_t levelsUp = 0;  ///< If 0, it comes out the same wherever it is nested.
  std::size_t depth = 0;     ///< Of inheritance and nesting.
  std::uint64_t meshCount = 0;

  bool draws(const Entry& entry) const {
    return entry.mesh && (!pick || pick->selects(entry.name, entry.classes));
  }
};

}  // namespace worldc::xml3d
