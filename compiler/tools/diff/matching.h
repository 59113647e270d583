#pragma once

#include <optional>

#include "worldc/compiler/tools/diff/indexed_world.h"
#include "worldc/compiler/tools/diff/pairing.h"

namespace worldc::diff {

/// Which entity of the new world each one of the old has become.
class Matching {
 public:
  Matching(const IndexedWorld& before, const IndexedWorld& after);

  /// Nothing for an entity that was removed or added. The top, which is none, matches itself.
  std::optional<EntityIndex> newOf(EntityIndex oldEntity) const;
  std::optional<EntityIndex> oldOf(EntityIndex newEntity) const;

 private:
  Pairing pairs_;
};

}  // namespace worldc::diff
