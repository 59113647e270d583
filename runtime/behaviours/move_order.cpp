#include "worldc/runtime/behaviours/move_order.h"

#include <algorithm>

#include "worldc/runtime/identity.h"

namespace worldc::sim {

void MoveOrder::add(EntityId mover, std::span<const EntityId> targets) {
  movers_.push_back(mover);
  targets_.insert(targets_.end(), targets.begin(), targets.end());
  targetsEnd_.push_back(targets_.size());
}

std::span<const EntityId> MoveOrder::take(const Registry& registry) {
  if (movers_.empty()) {
    return {};
  }
  buildGraph(registry);
  if (graph_ != sortedGraph_) {
    sortedGraph_ = graph_;
    sortedNodes_ = orderByDependencies(graph_).nodes;
  }
  ordered_.resize(movers_.size());
  std::ranges::transform(sortedNodes_, ordered_.begin(), [&](Node node) { return movers_[node]; });
  movers_.clear();
  targets_.clear();
  targetsEnd_.clear();
  return ordered_;
}

void MoveOrder::buildGraph(const Registry& registry) {
  const std::size_t slots = std::size_t{slotOf(std::ranges::max(movers_))} + 1;
  nodeOfSlot_.resize(std::max(nodeOfSlot_.size(), slots), kNoNode);
  for (Node node = 0; node < movers_.size(); ++node) {
    nodeOfSlot_[slotOf(movers_[node])] = node;
  }
  graph_.clear();
  std::size_t target = 0;
  for (Node node = 0; node < movers_.size(); ++node) {
    graph_.addNode(identityOf(registry, movers_[node]).rank);
    dependOnCarrier(registry, registry.parentOf(movers_[node]));
    for (; target < targetsEnd_[node]; ++target) {
      dependOnCarrier(registry, targets_[target]);
    }
  }
  for (const EntityId mover : movers_) {
    nodeOfSlot_[slotOf(mover)] = kNoNode;
  }
}

/// The nearest mover at or above `carried` is enough, as it depends in turn on those above it.
void MoveOrder::dependOnCarrier(const Registry& registry, EntityId carried) {
  for (; registry.alive(carried); carried = registry.parentOf(carried)) {
    const Slot slot = slotOf(carried);
    if (slot < nodeOfSlot_.size() && nodeOfSlot_[slot] != kNoNode) {
      graph_.addDependency(nodeOfSlot_[slot]);
      return;
    }
  }
}

}  // namespace worldc::sim
