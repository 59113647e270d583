#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <typeinfo>
#include <utility>
#include <vector>

#include "worldc/runtime/ecs/journal.h"
#include "worldc/runtime/ecs/view.h"
#include "worldc/runtime/ecs/worker_pool.h"

namespace worldc::sim {

class Registry;

/// What a registry needs of a system. Derive from `System<Components...>` instead.
class AnySystem {
 public:
  AnySystem(const AnySystem&) = delete;
  AnySystem& operator=(const AnySystem&) = delete;
  virtual ~AnySystem() = default;

  /// Runs once a tick, in the order of registration, and is given the tick's length in seconds.
  virtual void update(double /*dt*/) {}

 protected:
  explicit AnySystem(std::vector<detail::TypeNumber> tuple) : tuple_(std::move(tuple)) {}

  /// Not available in the constructor.
  Registry& registry() const { return *registry_; }

 private:
  friend class Registry;

  virtual void linkEntity(EntityId entity) = 0;
  virtual void unlinkEntity(EntityId entity) = 0;

  std::vector<detail::TypeNumber> tuple_;
  detail::SlotSet linked_;
  Registry* registry_ = nullptr;
};

/// Entities, their components, and the systems that act on them. One thread may use it at a time.
///
/// Inside an update, a traversal, `link` or `unlink`, the calls that change which entities have
/// which components are deferred until that ends: first every `create`, then `add`, `remove` and
/// `destroy` in the order of the calls. Until then a new entity can be given components and be
/// read, but is not alive. `add`, `remove` and `destroy` ignore an entity that is gone.
class Registry {
 public:
  Registry() = default;
  Registry(const Registry&) = delete;
  Registry& operator=(const Registry&) = delete;

  template <Component... Components>
  EntityId create(Components... components) {
    EntityId entity = EntityId::None;
    deferChanges([&] {
      entity = allocate();
      (put(entity, std::move(components)), ...);
    });
    return entity;
  }

  /// Destroys the entity and its descendants.
  void destroy(EntityId entity);

  bool alive(EntityId entity) const { return exists(entity) && alive_.contains(slotOf(entity)); }
  /// The number of live entities.
  std::size_t size() const { return size_; }
  /// The number of entities whose creation is still deferred.
  std::size_t newbornCount() const { return newborn_.size(); }
  /// Changes whenever an entity or a component is added or removed.
  std::uint64_t revision() const { return revision_; }
  const Journal& journal() const { return journal_; }
  /// The handle of the entity that has a slot now.
  EntityId occupant(Slot slot) const { return makeEntityId(slot, storage_.generations[slot]); }

  /// Adds the component. One that it replaces is unlinked first; `visit` edits without that.
  /// A `Parent` that is gone takes the entity with it, and one below the entity throws `Failure`.
  template <Component T>
  void add(EntityId entity, T component) {
    if (exists(entity) && !alive(entity)) {
      put(entity, std::move(component));
      return;
    }
    change(entity, [this, entity, added = std::move(component)]() mutable {
      put(entity, std::move(added));
      journal_.add({entity, Journal::Kind::Changed}, size_);
      linkToSystems(entity);
    });
  }

  template <Component T>
  void remove(EntityId entity) {
    change(entity, [this, entity] { removeNow(entity, detail::typeNumber<T>()); });
  }

  template <Component T>
  bool has(EntityId entity) const {
    return storage_.has(slotOf(entity), detail::typeNumber<T>()) && exists(entity);
  }

  /// A copy of a component that is stored by field, or else a reference to it.
  /// Throws `std::out_of_range` unless the entity has one.
  template <Component T>
  std::conditional_t<detail::StoredByField<T>, T, const T&> get(EntityId entity) const {
    if (!has<T>(entity)) {
      throwMissingComponent();
    }
    return storage_.pageOf<T>(slotOf(entity)).load(slotOf(entity) % detail::kPageSlots);
  }

  template <Component T>
  std::optional<T> find(EntityId entity) const {
    return has<T>(entity) ? std::optional<T>(get<T>(entity)) : std::nullopt;
  }

  EntityId parentOf(EntityId entity) const {
    return has<Parent>(entity) ? get<Parent>(entity).entity : EntityId::None;
  }
  bool hasChildren(EntityId entity) const { return childIndex_.hasChildren(slotOf(entity)); }
  /// In no particular order.
  void appendChildren(Slot parent, std::vector<Slot>& slots) const {
    childIndex_.appendChildren(parent, slots);
  }
  /// The entity and its descendants, in the order of their handles.
  std::vector<EntityId> familyOf(EntityId entity) const;
  /// Whether `entity` is `top` or one of its descendants.
  bool isWithin(EntityId entity, EntityId top) const;

  /// Calls `visitor` for each live entity that has the components that its parameters name, in the
  /// order of their handles, which is the same in every run and after a snapshot.
  ///
  ///     registry.each([](Pose& pose, const Falling& falling, Without<Parent>, EntityId id) {...});
  ///
  /// A reference may be to a copy, whose changes are stored when the call returns.
  template <class Visitor>
  void each(Visitor visitor) {
    deferChanges([&] { visitAll(visitor, detail::ParametersOf<Visitor>{}); });
  }

  template <class Visitor>
  void each(Visitor visitor) const {
    static_assert(onlyReads(detail::ParametersOf<Visitor>{}));
    visitAll(visitor, detail::ParametersOf<Visitor>{});
  }

  /// Like `each`, as a loop that the compiler can vectorise. Calls may overlap, even on several
  /// threads, so the visitor must use nothing but its arguments and what it has captured by value.
  template <class Visitor>
  void eachInBulk(Visitor visitor) {
    const auto ignore = [](std::size_t /*offset*/, bool /*answer*/) {};
    shareRuns(detail::ParametersOf<Visitor>{},
              [&](std::size_t, detail::SlotRun run, auto... cursors) {
                detail::visitRunInBulk(visitor, ignore, run.count, cursors...);
              });
  }

  /// Keeps a rare case out of the vectorised loop. The entities for which `usual` returns false are
  /// passed to each of `rare` in turn, as by `visit`, a page of them at a time. That lets their
  /// cache misses overlap, and lets an earlier visitor prefetch for a later one.
  template <class Usual, class... Rare>
  void eachInBulk(Usual usual, Rare... rare) {
    const auto finish = [&](std::span<const Slot> slots) {
      (prefetchSome(slots, detail::ParametersOf<Rare>{}), ...);
      (visitSome(slots, rare), ...);
    };
    const bool isAlone = workers_.threads() == 1;
    std::vector<std::vector<Slot>> left(isAlone ? 0 : taskCount());
    deferChanges([&] {
      shareRuns(detail::ParametersOf<Usual>{}, [&](std::size_t task, detail::SlotRun run,
                                                   auto... cursors) {
        detail::Declined declined;
        const auto note = [&](std::size_t offset, bool done) { declined.note(offset, !done); };
        detail::visitRunInBulk(usual, note, run.count, cursors...);
        const std::span<const Slot> slots = declined.slotsIn(run);
        if (isAlone) {
          finish(slots);
        } else {
          left[task].insert(left[task].end(), slots.begin(), slots.end());
        }
      });
      std::ranges::for_each(left, finish);
    });
  }

  /// Calls `visitor` for one entity, as `each` would. Returns false if the entity does not match.
  template <class Visitor>
  bool visit(EntityId entity, Visitor visitor) {
    bool matched = false;
    deferChanges([&] {
      matched =
          exists(entity) && visitOne(slotOf(entity), visitor, detail::ParametersOf<Visitor>{});
    });
    return matched;
  }

  template <Component T>
  View<T> view() const {
    return View<T>(storage_.storeOf<T>());
  }

  /// For writing the components of these slots, of which the watchers are told now.
  template <Component T>
  WritableView<T> edit(const detail::SlotSet& slots) {
    static_assert(!std::is_same_v<T, Parent>, "a Parent is read-only");
    storage_.makeStore<T>().noteEdit(slots);
    return WritableView<T>(storage_.storeOf<T>());
  }

  /// Changes whenever a `T` may have been given another value in place.
  template <Component T>
  std::uint64_t editCount() const {
    return storage_.storeOf<T>().edits;
  }

  /// It watches these components, and lasts as long as the registry.
  template <Component... Watched>
  Watcher& addWatcher() {
    Watcher& watcher = watchers_.emplace_back();
    (storage_.makeStore<Watched>().watchers.push_back(&watcher), ...);
    return watcher;
  }

  /// The threads of `eachInBulk` and of the built-in systems. Their number changes no result.
  WorkerPool& workers() { return workers_; }

  /// Makes a system, and links it to the entities that already have its tuple. A system is not
  /// unlinked when the registry ends; `clear` does that.
  template <std::derived_from<AnySystem> S, class... Arguments>
  S& addSystem(Arguments&&... arguments) {
    return addSystemAt<S>(systems_.size(), std::forward<Arguments>(arguments)...);
  }

  /// Like `addSystem`, but it updates just before, or just after, the first system of the type
  /// `Other`. Throws `std::out_of_range` if there is none.
  template <class Other, std::derived_from<AnySystem> S, class... Arguments>
  S& addSystemBefore(Arguments&&... arguments) {
    return addSystemAt<S>(placeOfSystem(typeid(Other)), std::forward<Arguments>(arguments)...);
  }
  template <class Other, std::derived_from<AnySystem> S, class... Arguments>
  S& addSystemAfter(Arguments&&... arguments) {
    return addSystemAt<S>(placeOfSystem(typeid(Other)) + 1, std::forward<Arguments>(arguments)...);
  }

  std::size_t systemCount() const { return systems_.size(); }

  /// Updates every system.
  void update(double dt);

  /// Runs `work` with changes deferred, as in an update.
  template <class Work>
  void deferChanges(Work work) {
    const Deferral deferral(deferrals_);
    work();
    if (deferrals_ == 1 && !(newborn_.empty() && changes_.empty())) {
      applyChanges();
    }
  }

  /// Destroys every entity.
  void clear();

  /// What decides the handles of present and future entities.
  struct Handles {
    std::vector<EntityId> alive;
    std::vector<EntityId> vacant;  ///< What each free slot will be called next.
    WORLDC_RECORD(Handles, alive, vacant)
  };
  Handles handles() const;
  /// Creates entities with these handles in an empty registry. Throws `Failure` unless they name
  /// each slot once.
  void restore(const Handles& handles);

 private:
  class Deferral {
   public:
    explicit Deferral(unsigned& depth) : depth_(++depth) {}
    Deferral(const Deferral&) = delete;
    Deferral& operator=(const Deferral&) = delete;
    ~Deferral() { --depth_; }

   private:
    unsigned& depth_;
  };

  bool exists(EntityId entity) const {
    return occupied_.contains(slotOf(entity)) && occupant(slotOf(entity)) == entity;
  }

  template <class T>
  void put(EntityId entity, T component) {
    if constexpr (std::is_same_v<T, Parent>) {
      attach(entity, component.entity);
    } else {
      unlinkObservers(entity, detail::typeNumber<T>());
      storage_.put(slotOf(entity), std::move(component));
    }
    ++revision_;
  }

  template <class S, class... Arguments>
  S& addSystemAt(std::size_t place, Arguments&&... arguments) {
    auto system = std::make_unique<S>(std::forward<Arguments>(arguments)...);
    S& added = *system;
    adopt(place, std::move(system));
    return added;
  }

  template <class... Parameters>
  static constexpr bool onlyReads(detail::ParameterList<Parameters...> /*list*/) {
    return !(detail::kWrites<Parameters> || ...);
  }

  template <class... Parameters, class OnRun>
  void forEachRun(detail::ParameterList<Parameters...> /*list*/, OnRun onRun) const {
    const std::array conditions{detail::SlotScan::Condition{.set = &alive_},
                                detail::Cursor<Parameters>::condition(storage_)...};
    detail::SlotScan scan(conditions);
    while (const std::optional<detail::SlotRun> run = scan.next()) {
      (detail::noteAccess<Parameters>(storage_, *run), ...);
      onRun(*run, detail::Cursor<Parameters>(storage_, run->first)...);
    }
  }

  static constexpr Slot kSlotsPerTask = 4 * detail::kPageSlots;
  std::size_t taskCount() const { return storage_.generations.size() / kSlotsPerTask + 1; }

  /// Calls `onRun(task, run, cursors...)` for each run, on all the threads.
  template <class... Parameters, class OnRun>
  void shareRuns(detail::ParameterList<Parameters...> list, OnRun onRun) {
    if (workers_.threads() == 1) {
      return forEachRun(list, [&](auto... run) { onRun(std::size_t{0}, run...); });
    }
    std::vector<detail::SlotRun> runs;
    std::vector<std::size_t> starts;
    forEachRun(list, [&](detail::SlotRun run, auto... /*cursors*/) {
      if (runs.empty() || runs.back().first / kSlotsPerTask != run.first / kSlotsPerTask) {
        starts.push_back(runs.size());
      }
      runs.push_back(run);
    });
    starts.push_back(runs.size());
    workers_.run(starts.size() - 1, [&](std::size_t task) {
      for (std::size_t i = starts[task]; i < starts[task + 1]; ++i) {
        onRun(task, runs[i], detail::Cursor<Parameters>(storage_, runs[i].first)...);
      }
    });
  }

  template <class Visitor, class List>
  void visitAll(Visitor& visitor, List parameters) const {
    forEachRun(parameters, [&](detail::SlotRun run, auto... cursors) {
      detail::visitRun(visitor, run.count, cursors...);
    });
  }

  template <class... Parameters>
  bool matches(Slot slot) const {
    return (detail::Cursor<Parameters>::condition(storage_).holdsFor(slot) && ...);
  }

  template <class Visitor, class... Parameters>
  bool visitOne(Slot slot, Visitor& visitor, detail::ParameterList<Parameters...> /*list*/) {
    if (!matches<Parameters...>(slot)) {
      return false;
    }
    (detail::noteAccess<Parameters>(storage_, {slot, 1}), ...);
    detail::visitRun(visitor, 1, detail::Cursor<Parameters>(storage_, slot)...);
    return true;
  }

  template <class Visitor>
  void visitSome(std::span<const Slot> slots, Visitor& visitor) {
    for (const Slot slot : slots) {
      visitOne(slot, visitor, detail::ParametersOf<Visitor>{});
    }
  }

  template <class... Parameters>
  void prefetchSome(std::span<const Slot> slots,
                    detail::ParameterList<Parameters...> /*list*/) const {
    for (const Slot slot : slots) {
      if (matches<Parameters...>(slot)) {
        (detail::Cursor<Parameters>(storage_, slot).prefetch(), ...);
      }
    }
  }

  [[noreturn]] static void throwMissingComponent();

  EntityId allocate();
  void attach(EntityId child, EntityId parent);
  std::size_t placeOfSystem(const std::type_info& type) const;
  void adopt(std::size_t place, std::unique_ptr<AnySystem> system);
  /// Calls `apply` now or when the deferral ends, if the entity is then alive.
  void change(EntityId entity, std::function<void()> apply);
  void applyChanges();
  void removeNow(EntityId entity, detail::TypeNumber type);
  void destroyNow(EntityId entity);
  void vacate(Slot slot);
  void linkIfComplete(AnySystem& system, EntityId entity) const;
  void linkToSystems(EntityId entity);
  void unlinkObservers(EntityId entity, detail::TypeNumber type);
  static void unlinkIfLinked(AnySystem& system, EntityId entity);

  struct Change {
    EntityId entity;
    std::function<void()> apply;
  };

  detail::Storage storage_;
  detail::ChildIndex childIndex_;
  detail::SlotSet occupied_;  ///< The live entities and the newborn.
  detail::SlotSet alive_;
  /// A heap. Taking the lowest makes the next handle depend on the state, not on how it came about.
  std::vector<Slot> vacant_;
  std::size_t size_ = 0;
  std::uint64_t revision_ = 0;
  Journal journal_;
  std::deque<Watcher> watchers_;
  WorkerPool workers_;

  unsigned deferrals_ = 0;
  std::vector<EntityId> newborn_;
  std::deque<Change> changes_;

  std::vector<std::unique_ptr<AnySystem>> systems_;
};

}  // namespace worldc::sim
