#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "worldc/format/behaviours/dependencies.h"
#include "worldc/runtime/ecs/registry.h"

namespace worldc::sim {

/// Orders the entities that one system moves so that each comes after those that carry it or its
/// targets. It is told them afresh each tick, and sorts again only if their relations have changed.
class MoveOrder {
 public:
  void add(EntityId mover, std::span<const EntityId> targets);

  /// The movers that were added since the last call. Valid until the next.
  std::span<const EntityId> take(const Registry& registry);

 private:
  using Node = behaviour::DependencyGraph::Node;
  static constexpr Node kNoNode = UINT32_MAX;

  void buildGraph(const Registry& registry);
  void dependOnCarrier(const Registry& registry, EntityId carried);

  std::vector<EntityId> movers_;
  std::vector<EntityId> targets_;
  std::vector<std::size_t> targetsEnd_;  ///< By mover.
  std::vector<Node> nodeOfSlot_;
  behaviour::DependencyGraph graph_;
  behaviour::DependencyGraph sortedGraph_;
  std::vector<Node> sortedNodes_;
  std::vector<EntityId> ordered_;
};

}  // namespace worldc::sim
