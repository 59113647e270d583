#pragma once

#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "worldc/compiler/tools/diff/describe.h"
#include "worldc/compiler/tools/diff/matching.h"

namespace worldc::diff {

/// All that a comparison needs to know.
struct Comparison {
  const IndexedWorld& before;
  const IndexedWorld& after;
  const Matching& matching;
  Tolerance tolerance;
};

template <class Item>
using RefPair = std::pair<Ref<Item>, Ref<Item>>;

/// An item of the old library, and what it has become in the new.
using ItemPair = std::variant<RefPair<Field>, RefPair<Material>, RefPair<Part>, RefPair<Asset>>;

struct Link {
  std::string field;
  ItemPair items;
};

struct Edits {
  std::vector<FieldChange> fields;
  std::vector<FieldChange> ofModelFile;  ///< What was measured in a file that many may use.
  std::vector<Link> links;               ///< Left to be followed, as many may lead to one pair.
  std::vector<GridPair> grids;
};

/// Each gives the differences of the thing itself. Those of an entity leave out its name, its
/// parent and its children; those of a world leave out its entities, library and files.
Edits editsOfWorld(const Comparison& comparison);
Edits editsOfEntity(const Comparison& comparison, EntityIndex oldEntity, EntityIndex newEntity);
Edits editsOfItem(const Comparison& comparison, const ItemPair& items);

/// `a.b`, or whichever of the two is not empty.
std::string joinFields(std::string_view outer, std::string_view inner);

}  // namespace worldc::diff
