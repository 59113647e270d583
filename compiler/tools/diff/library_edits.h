#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "worldc/compiler/tools/diff/comparer.h"

namespace worldc::diff {

/// Finds the edits within the library, and which entities each one affects.
class LibraryEdits {
 public:
  explicit LibraryEdits(const Comparison& comparison) : comparison_(comparison) {}

  /// Follows a link from an entity of the new world. Entities must come in order.
  void follow(EntityIndex entity, const Link& link);

  struct Sorted {
    std::multimap<EntityIndex, FieldChange> ofOneEntity;
    std::vector<Change> shared;
  };
  Sorted sort() const;

 private:
  /// The nearest thing around an edit that has a name, if any has.
  struct Owner {
    Subject subject = Subject::Data;
    std::string name;
  };

  /// Equal edits count as one wherever they lie, as the heirs of an asset each have their own copy
  /// of what they inherit.
  struct Edit {
    FieldChange change;
    Subject subject;
    std::set<std::string> owners;
    std::vector<EntityIndex> instances;
  };

  const std::vector<std::size_t>& editsBehind(const Link& link);
  const Edits& editsOf(const ItemPair& items);
  std::optional<Owner> asOwner(const ItemPair& items) const;
  std::size_t enter(FieldChange change, const Owner& owner);

  const Comparison& comparison_;
  std::vector<Edit> edits_;
  std::multimap<EntityIndex, FieldChange> overrides_;
  std::map<std::tuple<std::string, Value, Value, std::string>, std::size_t> editsByContent_;
  std::map<ItemPair, Edits> compared_;
  std::map<std::pair<ItemPair, std::string>, std::vector<std::size_t>> followed_;
};

}  // namespace worldc::diff
