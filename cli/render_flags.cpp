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
  arguments.requiredOption({"-o,--output", "FILE", outputHelp_ + "; - is standard output"},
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

std::optional<std::uint64_t> RenderFlags::ticksToRun() const {
  const std::optional<std::uint64_t> ticks =
      length_.ticksAt(length_.rate.value_or(sim::kDefaultRate));
  if (!ticks && (length_.rate || seed_ || every_)) {
    throw Failure("--rate, --seed and --every need --ticks or --seconds");
  }
  return ticks;
}

std::optional<RenderInput> RenderFlags::prepare(SideOutput sideOutput) const {
  ticksToRun();
  guardBinaryOutput(output_, what_);
  std::optional<LoadedWorld> loaded = loadWorld(input_, source_, Goal::Build, sideOutput);
  if (!loaded) {
    return std::nullopt;
  }
  embedFilesNearby(*loaded, source_);
  OutputGuard(source_, loaded->inputs).check(output_, extension_);
  return posed(std::move(*loaded));
}

std::optional<RenderInput> RenderFlags::prepareSite() const {
  if (ticksToRun()) {
    throw Failure("a run can be exported only as .glb; WebVerse does not play it");
  }
  // The source need not suit the player, as that is what publishing is for.
  SourceFlags flags = source_;
  flags.options.policy.setTarget(Player::None);
  flags.options.embed = true;
  std::optional<LoadedWorld> loaded = loadWorld(input_, flags, Goal::Build, SideOutput::Keyframes);
  if (!loaded) {
    return std::nullopt;
  }
  embedFilesNearby(*loaded, source_);
  return posed(std::move(*loaded));
}

RenderInput RenderFlags::posed(LoadedWorld loaded) const {
  const std::optional<std::uint64_t> ticks = ticksToRun();
  RenderInput shown{std::move(loaded)};
  const World& world = shown.loaded.world;
  const auto record = [&] {
    const Activity running("running");
    const auto scene = std::make_shared<const sim::Scene>(world);
    sim::Simulation simulation(scene, {.seed = seed_.value_or(0),
                                       .rate = length_.rate.value_or(sim::kDefaultRate),
                                       .overrides = sim::SettingsReader(*scene).read(settings_),
                                       .limits = source_.options.limits});
    return sim::record(simulation, ticks.value_or(0), every_.value_or(1));
  };
  if (ticks) {
    shown.run = record();
    return shown;
  }
  shown.still = authoredPoses(world);
  if (!settings_.empty() || std::ranges::any_of(world.entities, [](const Entity& entity) {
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
