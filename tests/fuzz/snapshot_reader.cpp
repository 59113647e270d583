#include <memory>

#include "worldc/format/support/files.h"
#include "worldc/runtime/simulation.h"
#include "worldc/tests/fuzz/inputs.h"
#include "worldc/tests/fuzz/readers.h"
#include "worldc/tests/fuzz/uses.h"

namespace worldc::fuzz {
namespace {

/// It has every behaviour.
std::shared_ptr<const sim::Scene> pasture() {
  static const auto kScene =
      std::make_shared<const sim::Scene>(compiledSample("behaviours/pasture.veml"));
  return kScene;
}

std::string withChecksum(std::string_view bytes) {
  StringSink file;
  file.write(bytes);
  sim::Encoder encoder(file);
  encoder.write(checksumOf(std::as_bytes(std::span(bytes))));
  encoder.flush();
  return file.text;
}

}  // namespace

bool fuzzSnapshot(std::string_view input) {
  try {
    const sim::Snapshot snapshot = sim::unpackSnapshot(withChecksum(input), "input");
    sim::SimulationOptions options = sim::optionsOf(snapshot, *pasture());
    options.limits = kSmallLimits;
    sim::Simulation simulation(pasture(), options);
    simulation.restore(snapshot);
    useSimulation(simulation);
    return true;
  } catch (const Failure&) {
    return false;
  }
}

Inputs sampleSnapshots() {
  Inputs snapshots;
  const sim::Overrides overrides =
      sim::SettingsReader(*pasture()).read({{"drop:falling.speed", "3"}});
  for (const sim::SimulationOptions& options :
       {sim::SimulationOptions{.rate = 2}, {.rate = 1, .overrides = overrides}}) {
    sim::Simulation simulation(pasture(), options);
    for (const std::uint64_t ticks : {0U, 12U}) {
      simulation.step(ticks);
      const std::string file = sim::packSnapshot(simulation.snapshot());
      snapshots.push_back(file.substr(0, file.size() - sizeof(std::uint64_t)));
    }
  }
  return snapshots;
}

}  // namespace worldc::fuzz
