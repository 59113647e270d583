#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "worldc/format/limits.h"
#include "worldc/format/model/behaviours.h"
#include "worldc/format/support/failure.h"
#include "worldc/runtime/clock.h"
#include "worldc/runtime/ecs/system.h"
#include "worldc/runtime/random.h"

namespace worldc::sim {

class EntityFactory;

/// Makes siblings of the entity at random intervals.
struct Spawner {
  behaviour::Spawn rule;
  /// Set by the system: the end of the present wait, and the number of waits before it.
  std::optional<Nanoseconds> due;
  std::uint64_t waits = 0;
  WORLDC_RECORD(Spawner, rule, due, waits)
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
  std::map<EntityId, std::uint64_t> copies_;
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
  };

  explicit SpawnSystem(const Context& context) : context_(context) {}

  void link(Spawner& spawner, const Pose& pose, EntityId entity) override;
  void update(double dt) override;

 private:
  Random streamOfWait(const Spawner& spawner, EntityId entity) const;
  Nanoseconds lengthOfWait(const Spawner& spawner, EntityId entity) const;
  /// Returns whether it made a copy.
  bool spawn(const Spawner& spawner, const Pose& pose, EntityId entity);
  void requireWithinLimits(EntityId spawner) const;

  Context context_;
};

}  // namespace worldc::sim
