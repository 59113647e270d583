#include "worldc/cli/run/divergence.h"

#include <array>

#include <fmt/core.h>

#include "worldc/cli/world_input.h"
#include "worldc/compiler/tools/json_writer.h"
#include "worldc/format/support/text.h"
#include "worldc/runtime/state/comparison.h"

namespace worldc::cli {
namespace {

struct Outcome {
  std::array<std::string, 2> names;
  std::uint64_t tick = 0;  ///< The last that was compared.
  /// It has no entity if it is in the run as a whole.
  std::optional<sim::StateDifference> difference;
};

std::string outcomeAsText(const Outcome& outcome) {
  const auto& [first, second] = outcome.names;
  if (!outcome.difference) {
    return fmt::format("'{}' and '{}' agree at tick {}", first, second, outcome.tick);
  }
  const auto& [entity, field, ours, theirs] = *outcome.difference;
  if (field == "exists") {
    return fmt::format("tick {}: {} exists only in '{}'", outcome.tick, entity,
                       ours == "true" ? first : second);
  }
  return fmt::format(
      "{} is {} in '{}', and {} in '{}'",
      entity.empty() ? "the " + field : fmt::format("tick {}: {}: {}", outcome.tick, entity, field),
      ours, first, theirs, second);
}

ExitStatus printOutcome(const Outcome& outcome, OutputFormat format) {
  OutputFile output("-");
  if (format == OutputFormat::Text) {
    output.write(inert(outcomeAsText(outcome)) + '\n');
  } else {
    JsonWriter json(output);
    json.beginObject(JsonWriter::Layout::Inline);
    json.key("equal").boolean(!outcome.difference);
    json.key("tick").number(outcome.tick);
    if (const auto& difference = outcome.difference) {
      difference->entity.empty() ? json.key("entity").null()
                                 : json.key("entity").string(difference->entity);
      json.key("field").string(difference->field);
      json.key("first").string(difference->first);
      json.key("second").string(difference->second);
    }
    json.end();
  }
  output.commit();
  return outcome.difference ? ExitStatus::Failed : ExitStatus::Success;
}

sim::SimulationOptions optionsFor(const NamedScene& world, const sim::Experiment& experiment) try {
  return {.seed = experiment.seeds.first,
          .rate = experiment.rate,
          .overrides = sim::SettingsReader(*world.scene).read(experiment.settings),
          .limits = experiment.limits};
} catch (const Failure& reason) {
  throw Failure(fmt::format("in '{}', {}", world.name, reason.what()));
}

sim::Snapshot readSnapshotInto(sim::Registry& registry, const std::string& file,
                               const SourceFlags& flags) {
  const std::string bytes = readRecord(file, flags);
  if (!sim::startsAsSnapshot(bytes)) {
    throw Failure(fmt::format("'{}' is not a snapshot, so it cannot be compared with one", file));
  }
  sim::Snapshot snapshot = sim::unpackSnapshot(bytes, file);
  try {
    sim::readEntities(snapshot, registry);
  } catch (const Failure& reason) {
    throw Failure(fmt::format("cannot read the snapshot '{}': {}", file, reason.what()));
  }
  return snapshot;
}

/// The fields that are not any entity's, by name.
std::vector<std::pair<std::string, std::string>> headerOf(const sim::Snapshot& snapshot) {
  std::string settings;
  for (const auto& [key, value] : snapshot.settings) {
    settings += fmt::format("{}{}={}", settings.empty() ? "" : " ", key, value);
  }
  return {{"tick", std::to_string(snapshot.clock.tick)},
          {"rate", std::to_string(snapshot.clock.rate)},
          {"seed", std::to_string(snapshot.seed)},
          {"list of settings", settings.empty() ? "empty" : settings},
          {"simulation version", std::to_string(snapshot.simulationVersion)},
          {"world's hash", snapshot.world.hex()},
          {"state's checksum",
           fmt::format("{:016x}", checksumOf(std::as_bytes(std::span(snapshot.state))))}};
}

}  // namespace

ExitStatus compareRuns(const NamedScene& first, const NamedScene& second,
                       const sim::Experiment& experiment, OutputFormat format) {
  sim::Simulation ours(first.scene, optionsFor(first, experiment));
  sim::Simulation theirs(second.scene, optionsFor(second, experiment));
  sim::StateComparer comparer(ours.registry(), theirs.registry(), sim::StateComparer::Scope::Poses);
  std::optional<sim::Predicate> until = experiment.until;
  std::optional<sim::StateDifference> difference = comparer.firstDifference();
  while (!difference && ours.clock().tick < experiment.ticks &&
         !(until && until->holds(ours.registry()))) {
    ours.step();
    theirs.step();
    difference = comparer.firstDifference();
  }
  return printOutcome({{first.name, second.name}, ours.clock().tick, difference}, format);
}

ExitStatus compareSnapshots(const std::string& first, const std::string& second,
                            const SourceFlags& flags, OutputFormat format) {
  sim::Registry ourEntities;
  sim::Registry theirEntities;
  const sim::Snapshot ours = readSnapshotInto(ourEntities, first, flags);
  const sim::Snapshot theirs = readSnapshotInto(theirEntities, second, flags);
  std::optional<sim::StateDifference> difference =
      sim::StateComparer(ourEntities, theirEntities, sim::StateComparer::Scope::Components)
          .firstDifference();
  const auto ourHeader = headerOf(ours);
  const auto theirHeader = headerOf(theirs);
  if (const auto [our, their] = std::ranges::mismatch(ourHeader, theirHeader);
      !difference && our != ourHeader.end()) {
    difference = {"", our->first, our->second, their->second};
  } else if (ours.clock.tick != theirs.clock.tick) {
    log(fmt::format("worldc: note: '{}' is at tick {}, and '{}' at tick {}\n", inert(first),
                    ours.clock.tick, inert(second), theirs.clock.tick));
  }
  return printOutcome({{first, second}, ours.clock.tick, difference}, format);
}

}  // namespace worldc::cli
