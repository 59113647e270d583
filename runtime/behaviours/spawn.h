#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>

#include "worldc/format/limits.h"
#include "worldc/format/model/behaviours.h"
#include "worldc/format/support/failure.h"
#include "worldc/runtime/clock.h"
#include "worldc/runtime/ecs/system.h"
#include "worldc/runtime/random.h"

namespace worldc::sim {

class EntityFactory;
class EventLog;

/// Makes siblings of the entity at random intervals.
struct Spawner {
  behaviour::Spawn rule;
  /// Set by the system: the end of the present wait, and the number of waits before it.
  std::optional<Nanoseconds> due;
  std::uint64_t waits = 0;
  WORLDC_RECORD(Spawner, rule, due, waits)

  /// Of the present wait. `own` is the spawner's stream, as `Simulation::randomFor` gives it.
  Nanoseconds lengthOfWait(Random own) const;
  /// The position and rotation of the copy that ends the present wait.
  Pose placeOfCopy(const Pose& spawner, Random own) const;
};

/// Beside a `Spawner`, takes the place of its template.
struct SpawnCallback {
  std::string name;  ///< The entities are called `NAME#1`, `NAME#2` and so on.
  /// Creates an entity, or returns `EntityId::None` to let this turn pass. The spawner then sets
  /// its parent, name, position and rotation. The stream is this turn's own.
  std::function<EntityId(Registry&, Random&)> create;
};

struct SpawnedBy {
  EntityId spawner = EntityId::None;
  WORLDC_RECORD(SpawnedBy, spawner)
};

/// A spawner has outrun a limit, which leaves the simulation in the middle of a tick, or is bound
/// to.
class RunawaySpawner : public Failure {
 public:
  using Failure::Failure;
};

/// The last number given to a copy, by parent and name.
using CopyNumbers = std::map<std::pair<EntityId, std::string>, std::uint64_t>;

/// Counts the live copies of each spawner.
class CopyCounter final : public System<const SpawnedBy> {
 public:
  void link(const SpawnedBy& copy, EntityId entity) override;
  void unlink(const SpawnedBy& copy, EntityId entity) override;

  std::uint64_t copiesOf(EntityId spawner) const;

 private:
  std::unordered_map<EntityId, std::uint64_t> copies_;
};
using CopyCensus = CopyCounter;  ///< Its name in release 0.1.

class SpawnSystem final : public System<Spawner, const Pose> {
 public:
  /// The references must outlive the system.
  struct Context {
    const Clock& clock;
    const Limits& limits;
    const CopyCounter& counter;
    EntityFactory& factory;
    CopyNumbers& numbers;
    Random random;
    EventLog* events = nullptr;
  };

  explicit SpawnSystem(const Context& context) : context_(context) {}

  void link(Spawner& spawner, const Pose& pose, EntityId entity) override;
  void update(double dt) override;

 private:
  Random streamOf(EntityId spawner) const;
  /// Returns whether it made a copy.
  bool spawn(const Spawner& spawner, const Pose& pose, EntityId entity);
  void requireWithinLimits(EntityId spawner) const;
  void forgetNumbersOfDestroyedParents();

  Context context_;
  std::optional<std::uint64_t> seen_;  ///< The end of the registry's journal.
  detail::SlotSet numberedParents_;
};

}  // namespace worldc::sim
