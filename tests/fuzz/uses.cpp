#include "worldc/tests/fuzz/uses.h"

#include <memory>

#include "worldc/compiler/tools/breakdown.h"
#include "worldc/compiler/tools/diff/diff.h"
#include "worldc/compiler/tools/dump/dump.h"
#include "worldc/compiler/tools/dump/flatten.h"
#include "worldc/compiler/tools/dump/tree.h"
#include "worldc/compiler/tools/export/world_scene.h"
#include "worldc/compiler/tools/summary.h"
#include "worldc/format/media/glb_writer.h"
#include "worldc/runtime/experiment/trace.h"
#include "worldc/runtime/simulation.h"
#include "worldc/tests/fuzz/inputs.h"

namespace worldc::fuzz {
namespace {

class Discard final : public Sink {
 public:
  void write(std::string_view /*bytes*/) override {}
};

}  // namespace

void useWorld(World world) {
  static const World kGarden = compiledSample("orchard/garden.veml");
  Discard output;
  summarize(*viewOf(world));
  dumpWorld(world, {}, output);
  dumpFlattened(world, std::nullopt, output);
  writeTree(world, output);
  breakDownEntities(world);
  breakDownTriangles(world.library, *tableOf(world.entities));
  writeGlb(sceneOfWorld(world, authoredPoses(world)).scene, output);
  require(diff::compare(world, world).changes.empty(), "a world does not differ from itself");
  diff::compare(kGarden, world);
  sim::Simulation simulation(std::make_shared<const sim::Scene>(std::move(world)),
                             {.rate = 2, .limits = kSmallLimits});
  useSimulation(simulation);
}

void useSimulation(sim::Simulation& simulation) {
  constexpr std::uint64_t kTicks = 3;
  try {
    simulation.foreseeRunaway(simulation.clock().tick + kTicks);
    simulation.step(kTicks);
  } catch (const sim::RunawaySpawner&) {
    return;
  }
  Discard output;
  sim::TraceWriter(output, {}, {}).writeTick(simulation);
  simulation.hash();
}

}  // namespace worldc::fuzz
