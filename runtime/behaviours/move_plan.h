#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "worldc/runtime/behaviours/move_order.h"
#include "worldc/runtime/behaviours/space_cache.h"

namespace worldc::sim {

/// Sorts movers into levels. Each comes in a later level than those that carry it or its targets,
/// so the movers of one level can go in any order, or at once.
class MoveLevels {
 public:
  enum class Change : std::uint8_t { None, SomeDestroyed, Rearranged };

  /// What has happened since the last call to the entities that the levels depend on. Lists the
  /// other entities that have appeared or changed in `newcomers`.
  Change review(const Registry& registry, std::vector<EntityId>& newcomers);

  void clear();
  /// A mover that no earlier one depends on, unless it was added since the last `sort`.
  void add(EntityId mover, std::span<const EntityId> targets);
  /// The level of each mover that has been added since the last call.
  std::vector<std::uint32_t> sort(const Registry& registry);

 private:
  using Node = behaviour::DependencyGraph::Node;

  struct Role {
    bool isInvolved = false;  ///< It is a mover, a target, or an ancestor of one.
    bool isInCycle = false;
    std::uint32_t levelsBefore = 0;  ///< That must be over before what it carries is read.
    Node node = UINT32_MAX;          ///< While it is being sorted.
  };

  Role& roleOf(EntityId entity);
  void dependOn(const Registry& registry, EntityId carried, std::uint32_t& level);

  std::optional<std::uint64_t> seen_;  ///< The end of the registry's journal.
  std::vector<Role> roles_;            ///< By slot.
  std::vector<EntityId> movers_;
  std::vector<std::size_t> targetsEnd_;
  std::vector<EntityId> targets_;
  behaviour::DependencyGraph graph_;
};

/// The entities that have a `Mover` component and all of its `targets()`, by level. It is kept up
/// as entities come and go, and made anew only when one that it depends on is changed.
template <class Mover>
class MovePlan {
 public:
  static constexpr std::size_t kTargets = std::tuple_size_v<decltype(Mover().targets())>;

  struct Step {
    Mover mover;
    EntityId entity;
    Slot parent;
    std::array<Slot, kTargets> parentsOfTargets;
  };

  /// Brings the plan up to date.
  std::span<const std::vector<Step>> levels(const Registry& registry) {
    std::vector<EntityId> newcomers;
    const MoveLevels::Change change = sorter_.review(registry, newcomers);
    const std::uint64_t edits = registry.editCount<Mover>();
    if (std::exchange(edits_, edits) != edits || change == MoveLevels::Change::Rearranged) {
      sorter_.clear();
      levels_.clear();
      slots_ = {};
      newcomers.clear();
      registry.each([&](const Mover& /*mover*/, EntityId entity) { newcomers.push_back(entity); });
    } else if (change == MoveLevels::Change::SomeDestroyed) {
      dropBrokenSteps(registry);
    }
    add(registry, newcomers);
    return levels_;
  }

  /// Of all the steps' entities.
  const detail::SlotSet& slots() const { return slots_; }

 private:
  static bool canMove(const Registry& registry, EntityId entity, const Mover& mover) {
    return registry.has<Pose>(entity) &&
           std::ranges::all_of(mover.targets(), [&](EntityId one) { return registry.alive(one); });
  }

  void dropBrokenSteps(const Registry& registry) {
    for (std::vector<Step>& level : levels_) {
      std::erase_if(level, [&](const Step& step) {
        const bool isBroken = !canMove(registry, step.entity, step.mover);
        if (isBroken) {
          slots_.erase(slotOf(step.entity));
        }
        return isBroken;
      });
    }
    while (!levels_.empty() && levels_.back().empty()) {
      levels_.pop_back();
    }
  }

  void add(const Registry& registry, std::span<const EntityId> candidates) {
    std::vector<Step> steps;
    for (const EntityId entity : candidates) {
      const std::optional<Mover> mover = registry.find<Mover>(entity);
      if (!mover || slots_.contains(slotOf(entity)) || !canMove(registry, entity, *mover)) {
        continue;
      }
      Step& step =
          steps.emplace_back(Step{*mover, entity, slotOfParent(registry.parentOf(entity))});
      std::ranges::transform(mover->targets(), step.parentsOfTargets.begin(), [&](EntityId target) {
        return slotOfParent(registry.parentOf(target));
      });
      sorter_.add(entity, mover->targets());
      slots_.insert(slotOf(entity));
    }
    auto step = steps.begin();
    for (const std::uint32_t level : sorter_.sort(registry)) {
      levels_.resize(std::max<std::size_t>(levels_.size(), level + 1));
      levels_[level].push_back(*step++);
    }
  }

  MoveLevels sorter_;
  std::uint64_t edits_ = 0;
  std::vector<std::vector<Step>> levels_;
  detail::SlotSet slots_;
};

/// Runs one level. `moveMany(steps, left)` may run on several threads at once, and leaves the steps
/// that need more than it may do there in `left`. Those go through `moveOne`, one at a time.
template <class Step, class MoveMany, class MoveOne>
void runLevel(std::span<const Step> level, WorkerPool& workers, MoveMany moveMany,
              MoveOne moveOne) {
  constexpr std::size_t kStepsPerTask = 512;
  std::vector<std::vector<const Step*>> left((level.size() + kStepsPerTask - 1) / kStepsPerTask);
  workers.run(left.size(), [&](std::size_t task) {
    const std::span<const Step> rest = level.subspan(task * kStepsPerTask);
    moveMany(rest.first(std::min(rest.size(), kStepsPerTask)), left[task]);
  });
  for (const std::vector<const Step*>& steps : left) {
    for (const Step* step : steps) {
      moveOne(*step);
    }
  }
}

}  // namespace worldc::sim
