#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "worldc/runtime/behaviours/spawn.h"
#include "worldc/runtime/entity_factory.h"
#include "worldc/runtime/events.h"
#include "worldc/runtime/state/component_codecs.h"
#include "worldc/runtime/state/snapshot.h"

namespace worldc::sim {

struct SimulationOptions {
  std::uint64_t seed = 0;
  std::uint32_t rate = kDefaultRate;  ///< Ticks per second, from 1 to `kHighestRate`.
  Overrides overrides;
  Limits limits;
  /// Whose rules to follow: an older one reproduces a snapshot or a hash file of that version.
  std::uint32_t version = kSimulationVersion;
  unsigned threads = 1;  ///< For a large world. Their number changes no result.
};

/// The options with which to restore a snapshot. Throws `Failure` if it is of another world.
SimulationOptions optionsOf(const Snapshot& snapshot, const Scene& scene);

/// Fills an empty registry with a snapshot's entities, to look at without their world. Throws
/// `Failure` if the state makes no sense, or has components that are not built in.
void readEntities(const Snapshot& snapshot, Registry& registry);

/// One run of a world: a registry that holds its live entities, and the built-in systems. Systems
/// that are added to the registry update after those, unless they are placed among them.
/// Simulations share nothing that changes.
class Simulation {
 public:
  /// Throws `Failure` if the rate is out of range, or the world is past the limit of entities.
  explicit Simulation(std::shared_ptr<const Scene> scene, SimulationOptions options = {});

  const Scene& scene() const { return *scene_; }
  const SimulationOptions& options() const { return options_; }
  const Clock& clock() const { return clock_; }
  Registry& registry() { return registry_; }
  const Registry& registry() const { return registry_; }

  /// It records nothing until it is enabled.
  EventLog& events() { return events_; }

  /// Runs ticks. Throws `RunawaySpawner`, after which the simulation is of no more use.
  void step(std::uint64_t ticks = 1);

  /// Throws `RunawaySpawner` now if stepping to `lastTick` is certain to, with every seed, as
  /// reaching the limit of entities takes gigabytes. It cannot foresee what a program's own systems
  /// and callbacks do, and so does nothing if there are any.
  void foreseeRunaway(std::uint64_t lastTick) const;

  /// Calls `look` while every anchored entity is fitted, as one that has had no tick yet is not,
  /// and then puts them back. The run goes on as if nothing had happened.
  void withAnchorsFitted(const std::function<void()>& look);

  /// The start of the entity's own stream, which depends on the seed and its `Identity` alone.
  Random randomFor(EntityId entity) const;

  /// Makes a component of your own part of the hash and of snapshots. `Encoder` says which types
  /// can be.
  template <Component T>
  void persist(const std::string& name) {
    codecs_.add<T>(name);
  }

  /// Covers the clock, the entities and each persistent component, but not the seed itself.
  Digest hash() const;

  Snapshot snapshot() const;

  /// Replaces every entity with the snapshot's, unlinking the old and linking the new. The
  /// simulation must have been made with `optionsOf` the snapshot. Throws `Failure` if the state
  /// makes no sense, after which the simulation is of no more use.
  ///
  /// Whatever `link` does to a persistent component, it ends as the snapshot has it.
  void restore(const Snapshot& snapshot);
  /// A `link` that creates entities should not while this holds, as the snapshot has them already.
  bool isRestoring() const { return isRestoring_; }

 private:
  void addBuiltInSystems();
  void requireWithinLimit(std::string_view holder) const;
  void putWalkersOnTerrain();
  void writeState(Encoder encoder) const;
  void readState(const Snapshot& snapshot, ComponentCodecs::Pass pass);

  std::shared_ptr<const Scene> scene_;
  SimulationOptions options_;
  Clock clock_;
  std::size_t builtInSystems_ = 0;
  std::uint64_t nextRank_ = 0;
  CopyNumbers copyNumbers_;
  ComponentCodecs codecs_ = builtInCodecs();
  Registry registry_;
  EntityFactory factory_;
  EventLog events_{registry_, clock_};
  std::array<AnySystem*, 2> anchorSystems_{};
  bool isRestoring_ = false;
};

}  // namespace worldc::sim
