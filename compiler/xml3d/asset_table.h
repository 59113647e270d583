#pragma once

// An asset after inheritance, but before any data is worked out. An entry is kept as a list of
// layers and resolved late, so that an override reaches everything that includes it.
// Tables and entries never change once built, and heirs share all that they leave alone.

#include <cstdint>
#include <forward_list>
#include <memory>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "worldc/compiler/xml3d/named_list.h"
#include "worldc/validator/xml3d/node.h"

namespace worldc::xml3d {

/// One declaration of an entry on top of all the earlier ones.
struct Entry {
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

/// The terms of a `pick`, arranged for looking up.
struct Pick {
  explicit Pick(const Selector& selector);

  /// As in xml3d.js, two picks have only names in common: classes and `*` are lost.
  void intersect(const Pick& other);

  std::unordered_set<std::string_view> names;
  std::unordered_set<std::string_view> patterns;  ///< Classes and `*`.
};

/// An asset or a model, as the table that it extends plus its own changes.
struct Table {
  std::size_t serial = 0;
  std::string_view name;  ///< As a sub-asset.
  const Node* node = nullptr;
  const Table* base = nullptr;
  NamedList<Entry> entries;
  NamedList<Table> children;
  /// The positions of the entries that gained a class in this table, by class.
  std::unordered_multimap<std::string_view, std::size_t> classed;
  std::forward_list<Entry> ownEntries;
  /// They also apply to the entries that heirs add. Null if there are none.
  std::shared_ptr<const std::vector<const Node*>> matches;
  const Node* material = nullptr;
  const Node* transform = nullptr;
  std::shared_ptr<const Pick> pick;
  std::string_view gap;  ///< A `src` that could not be had, and may have held anything.

  std::size_t levelsUp = 0;  ///< If 0, it comes out the same wherever it is nested.
  std::size_t depth = 0;     ///< Of inheritance and nesting.
  std::uint64_t directMeshCount = 0;
  std::uint64_t nestedMeshCount = 0;

  /// As `NamedList::set`.
  void setEntry(std::size_t position, const Entry& entry);

  std::uint64_t meshCount() const { return directMeshCount + nestedMeshCount; }
  bool draws(const Entry& entry) const;
  /// The entries that it draws.
  Positions drawnEntries() const;
  /// Adds the entries that one term of a selector selects, in any order and perhaps twice.
  void select(std::string_view term, Positions& selected) const;
};

/// Puts them in order, and drops repeats.
void sortUnique(Positions& positions);

}  // namespace worldc::xml3d
