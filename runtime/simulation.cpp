#include "worldc/runtime/simulation.h"

#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "worldc/format/file/world_file.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/text.h"
#include "worldc/runtime/behaviours/anchors.h"
#include "worldc/runtime/behaviours/falling.h"
#include "worldc/runtime/behaviours/follow.h"
#include "worldc/runtime/behaviours/ground.h"
#include "worldc/runtime/behaviours/lifetime.h"
#include "worldc/runtime/behaviours/patrol.h"
#include "worldc/runtime/behaviours/spawn_forecast.h"

namespace worldc::sim {
namespace {

class DigestSink final : public Sink {
 public:
  void write(std::string_view bytes) override { digester.add(std::as_bytes(std::span(bytes))); }

  Digester digester;
};

}  // namespace

SimulationOptions optionsOf(const Snapshot& snapshot, const Scene& scene) {
  if (const Digest world = contentHash(scene.world()); world != snapshot.world) {
    throw Failure(fmt::format(
        "the snapshot belongs to another world: its hash in format version 1 is {}, not {}",
        snapshot.world.hex(), world.hex()));
  }
  SimulationOptions options{
      .seed = snapshot.seed, .rate = snapshot.clock.rate, .version = snapshot.simulationVersion};
  if (!snapshot.settings.empty()) {
    options.overrides = SettingsReader(scene).read(snapshot.settings);
  }
  return options;
}

void readEntities(const Snapshot& snapshot, Registry& registry) {
  Decoder decoder(snapshot.state, sharingIn(snapshot.simulationVersion));
  decoder.read<Clock>();
  decoder.read<std::uint64_t>();
  decoder.read<CopyNumbers>();
  builtInCodecs().read(registry, decoder);
}

Simulation::Simulation(std::shared_ptr<const Scene> scene, SimulationOptions options)
    : scene_(std::move(scene)),
      options_(std::move(options)),
      clock_{.rate = options_.rate},
      factory_(*scene_, options_.overrides, registry_, nextRank_) {
  if (!clock_.valid()) {
    throw Failure(fmt::format("the rate {} is not from 1 to {}", clock_.rate, kHighestRate));
  }
  if (options_.version < 1 || options_.version > kSimulationVersion) {
    throw Failure(fmt::format("there is no simulation version {}; this worldc runs 1 to {}",
                              options_.version, kSimulationVersion));
  }
  registry_.workers().setThreads(options_.threads);
  addBuiltInSystems();
  factory_.populate();
  putWalkersOnTerrain();
  requireWithinLimit("the world");
}

void Simulation::requireWithinLimit(std::string_view holder) const {
  if (registry_.size() > options_.limits.entities) {
    throw Failure(fmt::format("{} has {}, and the limit is {}; --max-entities raises it", holder,
                              countOf(registry_.size(), "live entity"), options_.limits.entities));
  }
}

void Simulation::addBuiltInSystems() {
  const SystemContext context{scene_.get(), &events_, options_.version};
  registry_.addSystem<LifetimeSystem>(clock_, context);
  registry_.addSystem<FallingSystem>(context);
  registry_.addSystem<PatrolSystem>(context);
  registry_.addSystem<FollowSystem>(context);
  anchorSystems_ = {&registry_.addSystem<AnchorSystem<DualAnchor>>(context),
                    &registry_.addSystem<AnchorSystem<TripleAnchor>>(context)};
  const CopyCounter& counter = registry_.addSystem<CopyCounter>();
  registry_.addSystem<SpawnSystem>(SpawnSystem::Context{.clock = clock_,
                                                        .limits = options_.limits,
                                                        .counter = counter,
                                                        .factory = factory_,
                                                        .numbers = copyNumbers_,
                                                        .random = Random(options_.seed),
                                                        .events = &events_});
  builtInSystems_ = registry_.systemCount();
}

void Simulation::putWalkersOnTerrain() {
  std::vector<EntityId> walkers;
  registry_.each([&](EntityId entity, PatrolsOnTerrain /*tag*/) { walkers.push_back(entity); });
  registry_.each([&](EntityId entity, FollowsOnTerrain /*tag*/) { walkers.push_back(entity); });
  if (TerrainMap terrains; !walkers.empty() && terrains.refresh(registry_, scene_.get())) {
    putAllOnTerrain(registry_, walkers, terrains);
  }
}

void Simulation::withAnchorsFitted(const std::function<void()>& look) {
  std::vector<std::pair<EntityId, Pose>> saved;
  registry_.each([&](EntityId entity, const Pose& pose, const DualAnchor& /*rod*/) {
    saved.emplace_back(entity, pose);
  });
  registry_.each([&](EntityId entity, const Pose& pose, const TripleAnchor& /*panel*/) {
    saved.emplace_back(entity, pose);
  });
  for (AnySystem* system : anchorSystems_) {
    system->update(0);
  }
  look();
  for (const auto& one : saved) {
    registry_.visit(one.first, [&](Pose& pose) { pose = one.second; });
  }
}

void Simulation::step(std::uint64_t ticks) {
  for (; ticks > 0; --ticks) {
    ++clock_.tick;
    registry_.update(1.0 / clock_.rate);
  }
}

void Simulation::foreseeRunaway(std::uint64_t lastTick) const {
  bool foreseeable = registry_.systemCount() == builtInSystems_;
  registry_.each([&](const SpawnCallback& /*callback*/) { foreseeable = false; });
  const std::uint64_t limit = options_.limits.entities;
  if (const auto runaway = foreseeable
                               ? forecastRunaway(registry_, factory_, clock_, lastTick, limit)
                               : std::nullopt) {
    throw RunawaySpawner(fmt::format(
        "by tick {} the spawner {} would pass the limit of {}; give it a 'limit' or its template a "
        "'lifetime', or raise --max-entities",
        runaway->tick, quote(pathOf(registry_, runaway->spawner)), countOf(limit, "entity")));
  }
}

Random Simulation::randomFor(EntityId entity) const {
  return Random(options_.seed).fork(identityOf(registry_, entity).key);
}

void Simulation::writeState(Encoder encoder) const {
  encoder.write(clock_);
  encoder.write(nextRank_);
  encoder.write(copyNumbers_);
  codecs_.write(registry_, encoder);
  encoder.flush();
}

Digest Simulation::hash() const {
  DigestSink sink;
  writeState(Encoder(sink));
  return sink.digester.digest();
}

Snapshot Simulation::snapshot() const {
  StringSink sink;
  writeState(Encoder(sink, sharingIn(options_.version)));
  return {.simulationVersion = options_.version,
          .world = contentHash(scene_->world()),
          .seed = options_.seed,
          .clock = clock_,
          .settings = options_.overrides.settings,
          .state = std::move(sink.text)};
}

void Simulation::readState(const Snapshot& snapshot, ComponentCodecs::Pass pass) {
  Decoder decoder(snapshot.state, sharingIn(snapshot.simulationVersion));
  if (decoder.read<Clock>() != snapshot.clock) {
    throw Failure("its clocks disagree");
  }
  clock_ = snapshot.clock;
  nextRank_ = decoder.read<std::uint64_t>();
  copyNumbers_ = decoder.read<CopyNumbers>();
  codecs_.read(registry_, decoder, pass);
}

void Simulation::restore(const Snapshot& snapshot) {
  if (snapshot.seed != options_.seed || snapshot.clock.rate != options_.rate ||
      snapshot.settings != options_.overrides.settings ||
      snapshot.simulationVersion > options_.version) {
    throw std::logic_error(
        "a snapshot needs the seed, rate, settings and version that it was made with");
  }
  registry_.clear();
  factory_.forgetCopies();
  try {
    isRestoring_ = true;
    readState(snapshot, ComponentCodecs::Pass::Create);
    if (registry_.systemCount() > builtInSystems_) {
      readState(snapshot, ComponentCodecs::Pass::Overwrite);
    }
    isRestoring_ = false;
  } catch (const Failure& reason) {
    throw Failure(fmt::format("cannot restore the snapshot: {}", reason.what()));
  }
  requireWithinLimit("the snapshot");
}

}  // namespace worldc::sim
