#pragma once

// The components that say which entity this is. Those made from a world have all three.

#include <cstdint>
#include <string>

#include "worldc/format/model/values.h"
#include "worldc/runtime/ecs/registry.h"

namespace worldc::sim {

/// The last step of the entity's path, such as `crate[2]` or `drop#7`; see `encodePathName`.
struct Name {
  std::string step;
  WORLDC_RECORD(Name, step)
};

/// Unlike a handle, it does not depend on what else the world holds.
struct Identity {
  std::uint64_t key = 0;   ///< Chooses the entity's random stream.
  std::uint64_t rank = 0;  ///< Its order is the document's, and then the order of creation.
  WORLDC_RECORD(Identity, key, rank)
};

/// The entity of the world that this one is, or is a copy of.
struct Origin {
  EntityIndex index = EntityIndex::None;
  WORLDC_RECORD(Origin, index)
};

/// An entity that has no `Identity` is known by its handle, and ranks after those that have one.
Identity identityOf(const Registry& registry, EntityId entity);

/// Such as `/barn/crate[2]`. An entity that has no `Name` is called `#SLOT`.
std::string pathOf(const Registry& registry, EntityId entity);

}  // namespace worldc::sim
