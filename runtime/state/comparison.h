#pragma once

// Finds where two states differ. Entities are paired by their paths.

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "worldc/runtime/experiment/path_pattern.h"

namespace worldc::sim {

struct StateDifference {
  std::string entity;  ///< Its path.
  std::string field;   ///< Such as `position.x` or `patrol.speed`; `exists` if only one has it.
  std::string first;   ///< The values, as text.
  std::string second;
};

class StateComparer {
 public:
  enum class Scope : std::uint8_t {
    Poses,       ///< What can be seen: which entities exist, and their poses.
    Components,  ///< Those, and the state of the built-in behaviours.
  };

  /// The registries must outlive it.
  StateComparer(const Registry& first, const Registry& second, Scope scope)
      : first_{first}, second_{second}, scope_(scope) {}

  /// The first in document order. Call it again whenever the registries have changed.
  std::optional<StateDifference> firstDifference();

 private:
  struct Side {
    const Registry& registry;
    Selection everything{{}};
    std::vector<EntityId> partners;  ///< By slot.

    EntityId partnerOf(EntityId entity) const;
    void pair(EntityId own, EntityId partner);
  };

  void pairNewcomers();

  Side first_;
  Side second_;
  Scope scope_;
};

}  // namespace worldc::sim
