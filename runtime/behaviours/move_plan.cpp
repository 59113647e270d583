#include "worldc/runtime/behaviours/move_plan.h"

#include <utility>

#include "worldc/runtime/identity.h"

namespace worldc::sim {

MoveLevels::Change MoveLevels::review(const Registry& registry, std::vector<EntityId>& newcomers) {
  const auto entries = seen_ ? registry.journal().since(*seen_) : std::nullopt;
  seen_ = registry.journal().end();
  if (!entries) {
    return Change::Rearranged;
  }
  Change change = Change::None;
  for (const auto& [entity, kind] : *entries) {
    const Slot slot = slotOf(entity);
    const bool isInvolved = slot < roles_.size() && roles_[slot].isInvolved;
    if (!isInvolved) {
      if (kind != Journal::Kind::Destroyed) {
        newcomers.push_back(entity);
      }
    } else if (kind != Journal::Kind::Destroyed || roles_[slot].isInCycle) {
      return Change::Rearranged;
    } else {
      roles_[slot] = {};
      change = Change::SomeDestroyed;
    }
  }
  return change;
}

void MoveLevels::clear() { roles_.clear(); }

void MoveLevels::add(EntityId mover, std::span<const EntityId> targets) {
  roleOf(mover).node = static_cast<Node>(movers_.size());
  movers_.push_back(mover);
  targets_.insert(targets_.end(), targets.begin(), targets.end());
  targetsEnd_.push_back(targets_.size());
}

MoveLevels::Role& MoveLevels::roleOf(EntityId entity) {
  roles_.resize(std::max<std::size_t>(roles_.size(), slotOf(entity) + 1));
  return roles_[slotOf(entity)];
}

/// The nearest mover at or above `carried` is enough, as it depends in turn on those above it.
void MoveLevels::dependOn(const Registry& registry, EntityId carried, std::uint32_t& level) {
  for (; carried != EntityId::None; carried = registry.parentOf(carried)) {
    Role& role = roleOf(carried);
    role.isInvolved = true;
    if (role.node != UINT32_MAX) {
      graph_.addDependency(role.node);
      return;
    }
    if (role.levelsBefore > 0) {
      level = std::max(level, role.levelsBefore);
      return;
    }
  }
}

std::vector<std::uint32_t> MoveLevels::sort(const Registry& registry) {
  std::vector<std::uint32_t> levels(movers_.size());
  graph_.clear();
  for (std::size_t node = 0, target = 0; node < movers_.size(); ++node) {
    graph_.addNode(identityOf(registry, movers_[node]).rank);
    dependOn(registry, registry.parentOf(movers_[node]), levels[node]);
    for (; target < targetsEnd_[node]; ++target) {
      dependOn(registry, targets_[target], levels[node]);
    }
  }
  const behaviour::DependencyOrder order = orderByDependencies(graph_);
  std::vector<std::size_t> groupSizes(movers_.size(), 1);
  for (const std::vector<Node>& cycle : order.cycles) {
    std::ranges::for_each(cycle, [&](Node node) { groupSizes[node] = cycle.size(); });
  }
  // A cycle's members go one after another, and count as one mover to all others.
  for (std::span<const Node> rest = order.nodes; !rest.empty();) {
    const std::span<const Node> group = rest.first(groupSizes[rest.front()]);
    rest = rest.subspan(group.size());
    std::uint32_t level = 0;
    for (const Node node : group) {
      level = std::max(level, levels[node]);
      for (const Node dependency : graph_.dependenciesOf(node)) {
        level = std::max(level, roleOf(movers_[dependency]).levelsBefore);
      }
    }
    const auto end = static_cast<std::uint32_t>(level + group.size());
    for (const Node node : group) {
      levels[node] = level++;
      roleOf(movers_[node]) = {
          .isInvolved = true, .isInCycle = group.size() > 1, .levelsBefore = end};
    }
  }
  movers_.clear();
  targets_.clear();
  targetsEnd_.clear();
  return levels;
}

}  // namespace worldc::sim
