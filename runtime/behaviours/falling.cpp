#include "worldc/runtime/behaviours/falling.h"

#include <algorithm>
#include <cmath>

#include "worldc/runtime/behaviours/ground.h"
#include "worldc/runtime/behaviours/move_order.h"
#include "worldc/runtime/behaviours/space_cache.h"
#include "worldc/runtime/behaviours/terrain_map.h"
#include "worldc/runtime/events.h"

namespace worldc::sim {
namespace {

using detail::SlotRun;
using detail::SlotScan;

constexpr double kLargestNumber = std::numeric_limits<double>::max();

}  // namespace

/// The part of a space that a fall through open air needs.
struct Vertical {
  Vec3 heightPerUnit;  ///< Along each of the space's axes.
  double heightOfOrigin = 0;
  Vec3 up;  ///< One metre, in the space.
  WORLDC_RECORD(Vertical, heightPerUnit, heightOfOrigin, up)

  double heightOf(Vec3 point) const { return dot(heightPerUnit, point) + heightOfOrigin; }

  /// Moves the entity and returns true, unless it would come down to its floor or to `ceiling`. It
  /// has only selections and no branches, so that a loop over it vectorises.
  bool fallFreely(Falling& falling, Vec3& position, double ceiling, double dt) const {
    const double speed = falling.speed + falling.acceleration * dt;
    const double start = heightOf(position);
    const double end = start - speed * dt;
    const Vec3 moved = position + up * (end - start);
    const double reached = heightOf(moved);
    const auto lower = [](double a, double b) { return a < b ? a : b; };
    const double lowest = lower(lower(start, end), reached);
    // The sum is finite only if all three are, and so the new position.
    const bool isFree = (lowest > falling.floor) & (lowest > ceiling) &
                        (std::abs(start + end + reached) < kLargestNumber);
    falling.speed = isFree ? speed : falling.speed;
    position.x = isFree ? moved.x : position.x;
    position.y = isFree ? moved.y : position.y;
    position.z = isFree ? moved.z : position.z;
    return isFree;
  }
};

/// What the children of one parent have in common.
struct alignas(64) FallFrame {
  FallFrame(const Space& own, const Registry& registry, EntityId entity) : space(own) {
    const std::optional<Vec3> up = space.offsetFromWorld({0, 1, 0});
    vertical = {{space.x.y, space.y.y, space.z.y}, space.origin.y, up.value_or(Vec3())};
    isFlattened = !up;
    while (entity != EntityId::None && !registry.has<Falling>(entity)) {
      entity = registry.parentOf(entity);
    }
    isCarriedDown = entity != EntityId::None;
  }

  Vertical vertical;
  bool isFlattened;
  bool isCarriedDown;  ///< The entity or an ancestor falls too, and has to go first.
  Space space;
};

enum class FallOutcome : std::uint8_t { Falls, Lands, Rests };

/// Moves the entities that have a parent or land on terrain. Runs of siblings go through a
/// vectorised loop, and what is at rest sleeps until anything that it depends on may have changed.
class FallingSystem::Placed {
 public:
  Placed(Registry& registry, const SystemContext& context)
      : registry_(registry),
        context_(context),
        sleepers_(registry.addWatcher<Falling, Pose, Parent, LandsOnTerrain>()),
        spaces_(registry, context.version, &sleepers_) {}

  void noteFallerChanged(EntityId entity) { spaces_.touch(slotOf(entity)); }

  void update(double dt) {
    spaces_.refresh();
    const bool hasTerrainChanged = terrains_.refresh(registry_, context_.scene);
    if (std::exchange(dt_, dt) != dt || hasTerrainChanged) {
      sleepers_.touchAll();
    }
    sleepers_.takeTouched();
    if (!findAwake()) {
      return;
    }
    terrainFalls_ = std::ranges::any_of(terrains_.entities(), [this](EntityId terrain) {
      return spaces_.get(slotOf(terrain)).isCarriedDown;
    });
    const Columns columns{registry_.edit<Falling>(awake_), registry_.edit<Pose>(awake_),
                          registry_.view<Parent>()};
    tasks_.resize((awake_.wordCount() + kWordsPerTask - 1) / kWordsPerTask);
    registry_.workers().run(tasks_.size(), [&](std::size_t index) { fallSome(index, columns); });
    for (Task& task : tasks_) {
      finish(task, columns);
    }
    fallInOrder();
  }

 private:
  static constexpr std::size_t kWordsPerTask = 64;
  static constexpr Slot kShortestSiblingRun = 24;
  static constexpr Slot kMixedRun = 128;

  struct Columns {
    WritableView<Falling> fallings;
    WritableView<Pose> poses;
    View<Parent> parents;
  };

  /// Consecutive slots.
  struct Siblings {
    SlotRun run;
    Slot parent;
    bool landOnTerrain;
  };

  /// What one thread has left to be done after all have finished.
  struct alignas(64) Task {
    std::vector<Siblings> postponed;
    std::vector<Slot> landed;
    std::vector<Slot> resting;
  };

  bool findAwake() {
    const detail::SlotSet& fallers = registry_.view<Falling>().slots();
    const detail::SlotSet& posed = registry_.view<Pose>().slots();
    const detail::SlotSet& children = registry_.view<Parent>().slots();
    const detail::SlotSet& landers = registry_.view<LandsOnTerrain>().slots();
    const std::size_t words =
        std::min(fallers.wordCount(), std::max(children.wordCount(), landers.wordCount()));
    return awake_.assign(words, [&](std::size_t i) {
      return fallers.word(i) & posed.word(i) & (children.word(i) | landers.word(i)) &
             ~sleepers_.watched().word(i);
    });
  }

  void fallSome(std::size_t index, const Columns& columns) {
    const detail::SlotSet& landers = registry_.view<LandsOnTerrain>().slots();
    const auto scan = [&](bool landOnTerrain, bool haveParents, auto visit) {
      const std::array<SlotScan::Condition, 3> conditions{
          {{&awake_}, {&landers, landOnTerrain}, {&columns.parents.slots(), haveParents}}};
      SlotScan slots(conditions, index * kWordsPerTask, (index + 1) * kWordsPerTask);
      while (const std::optional<SlotRun> run = slots.next()) {
        visit(*run);
      }
    };
    Task& task = tasks_[index];
    scan(true, false, [&](SlotRun run) { fallOrPostpone({run, kNoParent, true}, columns, task); });
    for (const bool landOnTerrain : {false, true}) {
      scan(landOnTerrain, true,
           [&](SlotRun run) { fallByParent(run, landOnTerrain, columns, task); });
    }
  }

  void fallByParent(SlotRun run, bool landOnTerrain, const Columns& columns, Task& task) const {
    const auto parents = columns.parents.from(run.first);
    for (Slot first = 0, end = 0; first < run.count; first = end) {
      const EntityId parent = parents.at(first).value.entity;
      while (++end < run.count && parents.at(end).value.entity == parent) {
      }
      if (end - first >= kShortestSiblingRun) {
        fallOrPostpone({{run.first + first, end - first}, slotOf(parent), landOnTerrain}, columns,
                       task);
      } else {
        end = std::min(first + kMixedRun, run.count);
        fallMixed({run.first + first, end - first}, landOnTerrain, columns, task);
      }
    }
  }

  /// For neighbours of many parents, as spawned copies are.
  void fallMixed(SlotRun run, bool landOnTerrain, const Columns& columns, Task& task) const {
    constexpr Vertical kNeverFree{.heightOfOrigin = kLargestNumber};
    const auto parents = columns.parents.from(run.first);
    const auto siblingsAt = [&](Slot i) {
      return Siblings{{run.first + i, 1}, slotOf(parents.at(i).value.entity), landOnTerrain};
    };
    detail::FieldPage<Vertical, kMixedRun> verticals;
    for (Slot i = 0; i < run.count; ++i) {
      const FallFrame* frame = spaces_.find(siblingsAt(i).parent);
      verticals.store(
          i, isReady(siblingsAt(i), frame) && !frame->isFlattened ? frame->vertical : kNeverFree);
    }
    detail::Declined declined;
    detail::visitRunInBulk(
        [ceiling = landOnTerrain ? terrains_.ceiling() : -kLargestNumber, dt = dt_](
            const Vertical& vertical, Falling& falling, Pose& pose) {
          return vertical.fallFreely(falling, pose.position, ceiling, dt);
        },
        [&](std::size_t offset, bool isFree) { declined.note(offset, !isFree); }, run.count,
        detail::PageReader{verticals}, columns.fallings.editFrom(run.first),
        columns.poses.editFrom(run.first));
    for (const Slot slot : declined.slotsIn(run)) {
      const Siblings one = siblingsAt(slot - run.first);
      if (const FallFrame* frame = spaces_.find(one.parent); isReady(one, frame)) {
        fallNearFloor(slot, landOnTerrain, *frame, columns, task);
      } else {
        task.postponed.push_back(one);
      }
    }
  }

  bool isReady(const Siblings& siblings, const FallFrame* frame) const {
    return frame && !frame->isCarriedDown && !(siblings.landOnTerrain && terrainFalls_);
  }

  void fallOrPostpone(const Siblings& siblings, const Columns& columns, Task& task) const {
    const FallFrame* frame = spaces_.find(siblings.parent);
    if (!isReady(siblings, frame)) {
      task.postponed.push_back(siblings);
      return;
    }
    const double ceiling = frame->isFlattened       ? kLargestNumber
                           : siblings.landOnTerrain ? terrains_.ceiling()
                                                    : -kLargestNumber;
    detail::Declined declined;
    detail::visitRunInBulk(
        [vertical = frame->vertical, ceiling, dt = dt_](Falling& falling, Pose& pose) {
          return vertical.fallFreely(falling, pose.position, ceiling, dt);
        },
        [&](std::size_t offset, bool isFree) { declined.note(offset, !isFree); },
        siblings.run.count, columns.fallings.editFrom(siblings.run.first),
        columns.poses.editFrom(siblings.run.first));
    for (const Slot slot : declined.slotsIn(siblings.run)) {
      fallNearFloor(slot, siblings.landOnTerrain, *frame, columns, task);
    }
  }

  void fallNearFloor(Slot slot, bool landsOnTerrain, const FallFrame& frame, const Columns& columns,
                     Task& task) const {
    const auto fallAndNote = [&](Falling& falling, Pose& pose) {
      const double speed = falling.speed;
      const FallOutcome outcome =
          fall(falling, pose.position, frame, landsOnTerrain, EntityId::None);
      if (outcome == FallOutcome::Lands) {
        task.landed.push_back(slot);
      } else if (outcome == FallOutcome::Rests && falling.speed == speed) {
        task.resting.push_back(slot);
      }
    };
    detail::visitRun(fallAndNote, 1, columns.fallings.editFrom(slot), columns.poses.editFrom(slot));
  }

  /// One tick of any entity. It does not land on what `carrier` carries.
  FallOutcome fall(Falling& falling, Vec3& own, const FallFrame& frame, bool landsOnTerrain,
                   EntityId carrier) const {
    const Vec3 start = frame.space.toWorld(own);
    const double floor =
        landsOnTerrain ? terrains_.floorAt(start, carrier).value_or(falling.floor) : falling.floor;
    const double speed = falling.speed;
    const double y = falling.fall(start.y, floor, dt_);
    const auto rest = [&] {
      falling.speed = context_.version < 2 ? falling.speed : std::min(speed, falling.speed);
      return FallOutcome::Rests;
    };
    if (frame.isFlattened || (y == start.y && y <= floor)) {
      return rest();
    }
    if (y == start.y) {
      return FallOutcome::Falls;
    }
    const Vec3 up = frame.vertical.up;
    Vec3 position = own + up * (y - start.y);
    const auto height = [&] { return frame.space.toWorld(position).y; };
    if (y == floor) {
      // A second step takes up the rounding of the first.
      position = position + up * (floor - height());
    }
    // A turned or scaled space may have no point exactly on the floor, and then one above it
    // serves.
    for (double lift = floor - height(); height() < floor && std::isfinite(lift); lift *= 2) {
      position = position + up * lift;
    }
    if (y == floor && height() >= start.y) {
      return rest();
    }
    own = isFinite(position) ? position : own;
    const bool wasAbove = start.y - floor > roundingNear(start) + roundingNear(frame.space.origin);
    return y == floor && wasAbove ? FallOutcome::Lands : FallOutcome::Falls;
  }

  void finish(Task& task, const Columns& columns) {
    for (const Siblings& siblings : std::exchange(task.postponed, {})) {
      if (isReady(siblings, &spaces_.get(siblings.parent))) {
        fallOrPostpone(siblings, columns, task);
        continue;
      }
      const bool awaitsTerrain = siblings.landOnTerrain && terrainFalls_;
      for (Slot slot = siblings.run.first; slot < siblings.run.first + siblings.run.count; ++slot) {
        waiting_.emplace_back(slot, awaitsTerrain);
      }
    }
    for (const Slot slot : task.landed) {
      noteLanding(registry_.occupant(slot));
    }
    for (const Slot slot : task.resting) {
      sleepers_.watch(slot);
    }
    task.landed.clear();
    task.resting.clear();
  }

  void noteLanding(EntityId entity) const {
    if (EventLog* events = ifEnabled(context_.events);
        events && !walksOnTerrain(registry_, entity)) {
      events->add(EventKind::Landing, entity);
    }
  }

  /// Those that depend on another faller.
  void fallInOrder() {
    if (waiting_.empty()) {
      return;
    }
    for (const auto& [slot, awaitsTerrain] : std::exchange(waiting_, {})) {
      order_.add(registry_.occupant(slot),
                 awaitsTerrain ? terrains_.entities() : std::span<const EntityId>());
    }
    // Spaces have been worked out while their entities were still to move.
    spaces_.touch(awake_);
    bool mayTerrainHaveMoved = terrainFalls_;
    for (const EntityId entity : order_.take(registry_)) {
      spaces_.refresh();
      if (mayTerrainHaveMoved && terrains_.refresh(registry_, context_.scene)) {
        sleepers_.touchAll();
      }
      const FallFrame& frame = spaces_.get(slotOfParent(registry_.parentOf(entity)));
      FallOutcome outcome = FallOutcome::Falls;
      registry_.visit(entity, [&](Falling& falling, Pose& pose) {
        outcome = fall(falling, pose.position, frame, registry_.has<LandsOnTerrain>(entity),
                       terrainFalls_ ? entity : EntityId::None);
      });
      if (outcome == FallOutcome::Lands) {
        noteLanding(entity);
      }
      mayTerrainHaveMoved =
          terrainFalls_ && (registry_.has<Ground>(entity) || registry_.hasChildren(entity));
    }
  }

  Registry& registry_;
  SystemContext context_;
  Watcher& sleepers_;
  SpaceCache<FallFrame> spaces_;
  TerrainMap terrains_;
  double dt_ = 0;
  bool terrainFalls_ = false;
  detail::SlotSet awake_;
  std::vector<Task> tasks_;
  std::vector<std::pair<Slot, bool>> waiting_;  ///< With whether each waits for the terrains.
  MoveOrder order_;
};

FallingSystem::FallingSystem(const Scene& scene) : FallingSystem(SystemContext{&scene}) {}
FallingSystem::FallingSystem(const SystemContext& context) : context_(context) {}
FallingSystem::~FallingSystem() = default;

void FallingSystem::link(Falling& /*falling*/, Pose& /*pose*/, EntityId entity) {
  if (placed_) {
    placed_->noteFallerChanged(entity);
  }
}

void FallingSystem::unlink(Falling& falling, Pose& pose, EntityId entity) {
  link(falling, pose, entity);
}

void FallingSystem::update(double dt) {
  using Top = Without<Parent>;
  using Flat = Without<LandsOnTerrain>;
  const auto fall = [dt](Falling& falling, Pose& pose, Top /*top*/, Flat /*flat*/) {
    pose.position.y = falling.fallOrRest(pose.position.y, falling.floor, dt);
  };
  if (EventLog* events = ifEnabled(context_.events); events || context_.version < 2) {
    registry().eachInBulk(
        [dt, gainsAtRest = context_.version < 2](Falling& falling, Pose& pose, Top /*top*/,
                                                 Flat /*flat*/) {
          const double start = pose.position.y;
          pose.position.y = gainsAtRest ? falling.fall(start, falling.floor, dt)
                                        : falling.fallOrRest(start, falling.floor, dt);
          return start <= falling.floor || pose.position.y != falling.floor;
        },
        [&](EntityId entity) {
          if (events && !walksOnTerrain(registry(), entity)) {
            events->add(EventKind::Landing, entity);
          }
        });
  } else {
    registry().eachInBulk(fall);
  }
  if (!placed_) {
    placed_ = std::make_unique<Placed>(registry(), context_);
  }
  placed_->update(dt);
}

}  // namespace worldc::sim
