#include "worldc/cli/render_flags.h"

#include <fmt/core.h>

#include "worldc/cli/activity.h"
#include "worldc/cli/output_guard.h"
#include "worldc/compiler/project/option_values.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"
#include "worldc/runtime/experiment/recorder.h"

namespace worldc::cli {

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
  if (ticks) {
    const Activity running("running");
    sim::Simulation simulation(
        std::make_shared<const sim::Scene>(shown.world),
        {.seed = seed_.value_or(0), .rate = rate, .limits = source_.options.limits});
    shown.run = sim::record(simulation, *ticks, every_.value_or(1));
  }
  return shown;
}

void logOmissions(std::span<const std::string> omissions) {
  for (const std::string& omission : omissions) {
    log(fmt::format("worldc: warning: {}\n", inert(omission)));
  }
}

}  // namespace worldc::cli
