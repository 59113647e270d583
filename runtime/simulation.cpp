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
  SimulationOptions options{.seed = snapshot.seed, .rate = snapshot.clock.rate};
  if (!snapshot.settings.empty()) {
    options.overrides = SettingsReader(scene).read(snapshot.settings);
  }
  return options;
}

Simulation::Simulation(std::shared_ptr<const Scene> scene, SimulationOptions options)
    : scene_(std::move(scene)),
      options_(std::move(options)),
      clock_{.rate = options_.rate},
      factory_(*scene_, options_.overrides, registry_, nextRank_) {
  if (!clock_.valid()) {
    throw Failure(fmt::format("the rate {} is not from 1 to {}", clock_.rate, kHighestRate));
  }
  addBuiltInSystems();
  factory_.populate();
  requireWithinLimit("the world");
}

void Simulation::requireWithinLimit(std::string_view holder) const {
  if (registry_.size() > options_.limits.entities) {
    throw Failure(fmt::format("{} has {}, and the limit is {}; --max-entities raises it", holder,
                              countOf(registry_.size(), "live entity"), options_.limits.entities));
  }
}

void Simulation::addBuiltInSystems() {
  registry_.addSystem<LifetimeSystem>(clock_);
  registry_.addSystem<FallingSystem>(*scene_);
  registry_.addSystem<PatrolSystem>();
  registry_.addSystem<FollowSystem>();
  registry_.addSystem<AnchorSystem<DualAnchor>>();
  registry_.addSystem<AnchorSystem<TripleAnchor>>();
  const CopyCounter& counter = registry_.addSystem<CopyCounter>();
  registry_.addSystem<SpawnSystem>(SpawnSystem::Context{.clock = clock_,
                                                        .limits = options_.limits,
                                                        .counter = counter,
                                                        .factory = factory_,
                                                        .numbers = copyNumbers_,
                                                        .random = Random(options_.seed)});
  builtInSystems_ = registry_.systemCount();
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

void Simulation::writeState(Sink& sink) const {
  Encoder encoder(sink);
  encoder.write(clock_);
  encoder.write(nextRank_);
  encoder.write(copyNumbers_);
  codecs_.write(registry_, encoder);
  encoder.flush();
}

Digest Simulation::hash() const {
  DigestSink sink;
  writeState(sink);
  return sink.digester.digest();
}

Snapshot Simulation::snapshot() const {
  StringSink sink;
  writeState(sink);
  return {.world = contentHash(scene_->world()),
          .seed = options_.seed,
          .clock = clock_,
          .settings = options_.overrides.settings,
          .state = std::move(sink.text)};
}

void Simulation::restore(const Snapshot& snapshot) {
  if (snapshot.seed != options_.seed || snapshot.clock.rate != options_.rate ||
      snapshot.settings != options_.overrides.settings) {
    throw std::logic_error("a snapshot needs the seed, rate and settings that it was made with");
  }
  registry_.clear();
  factory_.forgetCopies();
  try {
    Decoder decoder(snapshot.state);
    if (decoder.read<Clock>() != snapshot.clock) {
      throw Failure("its clocks disagree");
    }
    clock_ = snapshot.clock;
    nextRank_ = decoder.read<std::uint64_t>();
    copyNumbers_ = decoder.read<CopyNumbers>();
    codecs_.read(registry_, decoder);
  } catch (const Failure& reason) {
    throw Failure(fmt::format("cannot restore the snapshot: {}", reason.what()));
  }
  requireWithinLimit("the snapshot");
}

}  // namespace worldc::sim
