#include "worldc/cli/render_flags.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/cli/activity.h"
#include "worldc/cli/output_guard.h"
#include "worldc/cli/run/settings_syntax.h"
#include "worldc/compiler/project/option_values.h"
#include "worldc/compiler/tools/export/world_scene.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"
#include "worldc/runtime/experiment/recorder.h"

namespace worldc::cli {

namespace {

/// Whether a behaviour moves an entity before the first tick.
bool placesAtStart(const Behaviour& behaviour) {
  return std::visit(
      [](const auto& one) {
        if constexpr (requires { one.ground; }) {
          return one.ground == behaviour::Footing::Terrain;
        } else {
          return requires { one.fit; };
        }
      },
      behaviour);
}

}  // namespace

void RenderFlags::declare(const Arguments& arguments) {
  arguments.positional("WORLD", "A world file or a source; - is standard input", input_);
  arguments.requiredOption(
      {"-o,--output", "FILE", fmt::format("Where to write {}; - is standard output", what_)},
      [this](const std::string& text) { output_ = parseOutputName(text); });
  const Arguments run = arguments.group("A run");
  length_.declare(run);
  run.option({"--seed", "N", "The seed of the random streams (0)"},
             [this](const std::string& text) { seed_ = parseCount(text); });
  run.option({"--every", "N", "Record poses every N ticks, plus the first and last tick (1)"},
             [this](const std::string& text) { every_ = parseCount(text, 1); });
  run.option({"--set", "KEY=VALUE", "Change a parameter: guard:patrol.speed=3"},
             [this](const std::string& text) { settings_.push_back(parseSetting(text)); });
  source_.declare(arguments);
}

std::optional<RenderInput> RenderFlags::prepare() const {
  const std::uint32_t rate = length_.rate.value_or(sim::kDefaultRate);
  const std::optional<std::uint64_t> ticks = length_.ticksAt(rate);
  if (!ticks && (length_.rate || seed_ || every_)) {
    throw Failure("--rate, --seed and --every need --ticks or --seconds");
  }
  guardBinaryOutput(output_, what_);
  std::optional<LoadedWorld> loaded = loadWorld(input_, source_);
  if (!loaded) {
    return std::nullopt;
  }
  embedFilesNearby(*loaded, source_);
  OutputGuard(source_, loaded->inputs).check(output_, extension_);
  RenderInput shown{std::move(loaded->world)};
  const auto record = [&] {
    const Activity running("running");
    const auto scene = std::make_shared<const sim::Scene>(shown.world);
    sim::Simulation simulation(scene, {.seed = seed_.value_or(0),
                                       .rate = rate,
                                       .overrides = sim::SettingsReader(*scene).read(settings_),
                                       .limits = source_.options.limits});
    return sim::record(simulation, ticks.value_or(0), every_.value_or(1));
  };
  if (ticks) {
    shown.run = record();
    return shown;
  }
  shown.still = authoredPoses(shown.world);
  if (!settings_.empty() || std::ranges::any_of(shown.world.entities, [](const Entity& entity) {
        return std::ranges::any_of(entity.behaviours, placesAtStart);
      })) {
    for (Track& track : record()) {
      shown.still[offsetOf(track.origin)].sightings = std::move(track.sightings);
    }
  }
  return shown;
}

void logOmissions(std::span<const std::string> omissions) {
  for (const std::string& omission : omissions) {
    log(fmt::format("worldc: warning: {}\n", inert(omission)));
  }
}

}  // namespace worldc::cli
