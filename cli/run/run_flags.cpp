#include "worldc/cli/run/run_flags.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include <fmt/core.h>

#include "worldc/cli/output_guard.h"
#include "worldc/compiler/project/option_values.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

std::pair<std::string_view, std::string_view> splitAround(std::string_view text,
                                                          std::string_view separator,
                                                          std::string_view form) {
  const std::size_t at = text.rfind(separator);
  if (at == std::string_view::npos) {
    throw Failure(fmt::format("{} is not of the form {}", quote(text), form));
  }
  return {text.substr(0, at), text.substr(at + separator.size())};
}

Arguments::Handler storeFileIn(std::optional<std::string>& file) {
  return [&file](const std::string& text) {
    if (text.empty()) {
      throw Failure("the path is empty");
    }
    file = text;
  };
}

Arguments::Handler storeOutputIn(std::optional<std::string>& file) {
  return [&file](const std::string& text) { file = parseOutputName(text); };
}

void declareBatchFlags(const Arguments& arguments, RunFlags& flags) {
  const auto setSeeds = [&flags](std::string_view first, std::string_view last) {
    if (std::exchange(flags.seeds, {{parseCount(first), parseCount(last)}})) {
      throw Failure("the seeds are already given");
    }
  };
  arguments.option({"--seed", "N", "The seed of the random streams (0)"},
                   [setSeeds](const std::string& text) { setSeeds(text, text); });
  arguments.option({"--seeds", "A..B", "Run each seed from A to B"},
                   [setSeeds](const std::string& text) {
                     std::apply(setSeeds, splitAround(text, "..", "A..B, such as 1..100"));
                   });
  sim::Experiment& experiment = flags.experiment;
  arguments.option({"--set", "KEY=VALUE", "Change a parameter: guard:patrol.speed=3"},
                   [&experiment](const std::string& text) {
                     const auto [key, value] = splitAround(text, "=", "KEY=VALUE");
                     experiment.settings.push_back({std::string(key), std::string(value)});
                   });
  arguments.option(
      {"--sweep", "KEY=V1,V2", "Run each value, in every combination of sweeps"},
      [&experiment](const std::string& text) {
        const auto [key, list] = splitAround(text, "=", "KEY=V1,V2,...");
        std::vector<std::string_view> values = split(list, ',');
        std::ranges::transform(values, values.begin(), trim);
        experiment.sweeps.push_back({std::string(key), {values.begin(), values.end()}});
      });
  arguments.option({"--shard", "K/N", "Run only part K of N of the batch, counting from 1"},
                   [&experiment](const std::string& text) {
                     const auto [number, count] = splitAround(text, "/", "K/N, such as 2/8");
                     experiment.shard = {parseCount(number, 1), parseCount(count, 1)};
                   });
}

void declareObservationFlags(const Arguments& arguments, RunFlags& flags) {
  sim::Experiment& experiment = flags.experiment;
  arguments.option({"--trace", "FILE", "Write poses as CSV; - is standard output"},
                   storeOutputIn(flags.trace));
  arguments.option(
      {"--every", "N", "Trace every N ticks, plus the first and last tick"},
      [&experiment](const std::string& text) { experiment.trace.every = parseCount(text, 1); });
  arguments.option(
      {"--select", "PATTERN", "Trace only the paths that match: 'drop#*'"},
      [&experiment](const std::string& text) { experiment.trace.select.emplace_back(text); });
  const auto expect = [&experiment](sim::When when) {
    return [&experiment, when](const std::string& text) {
      experiment.expectations.emplace_back(text, when);
    };
  };
  arguments.option({"--expect", "TEST", "Must hold at the end: 'count(drop#*) <= 20'"},
                   expect(sim::When::AtEnd));
  arguments.option({"--always", "TEST", "Must hold on every tick: 'distance(dog, owner) < 4'"},
                   expect(sim::When::EveryTick));
}

struct FileArgument {
  std::string_view flag;
  std::optional<std::string> path;
};

bool sameRegularFile(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::error_code ignored;
  if (std::filesystem::exists(a, ignored)) {
    return std::filesystem::is_regular_file(a, ignored) &&
           std::filesystem::equivalent(a, b, ignored);
  }
  return std::filesystem::weakly_canonical(std::filesystem::absolute(a), ignored) ==
         std::filesystem::weakly_canonical(std::filesystem::absolute(b), ignored);
}

/// Standard output is one file, and standard input another.
void refuseOverwriting(std::span<const FileArgument> files, std::size_t outputs) {
  for (std::size_t i = 0; i < outputs; ++i) {
    for (std::size_t j = i + 1; files[i].path && j < files.size(); ++j) {
      const bool advancesSnapshot = files[i].flag == "--save" && files[j].flag == "--resume";
      const bool readsInput = j >= outputs && files[j].path == "-";
      if (files[j].path && !advancesSnapshot && !readsInput &&
          sameRegularFile(*files[i].path, *files[j].path)) {
        throw Failure(fmt::format("{} would overwrite {}: both are '{}'", files[i].flag,
                                  files[j].flag, *files[i].path));
      }
    }
  }
}

}  // namespace

void RunFlags::declare(const Arguments& arguments) {
  length.declare(arguments);
  arguments.choice("--format", "How to print each run's result (text)", format);
  declareBatchFlags(arguments.group("Batches"), *this);
  declareObservationFlags(arguments.group("Traces and tests"), *this);
  const Arguments single = arguments.group("A single run");
  single.option({"--save", "FILE", "Write a snapshot of the final state"}, storeOutputIn(save));
  single.option({"--resume", "FILE", "Continue from a snapshot"}, storeFileIn(resume));
  single.option({"--hashes", "FILE", "Record the hash of every tick"}, storeOutputIn(hashes));
  single.option({"--verify", "FILE", "Report the first tick that differs from recorded hashes"},
                storeFileIn(verify));
}

void RunFlags::check(const std::string& world, const std::optional<std::string>& scenario) const {
  const auto refuseIf = [](bool wrong, const char* message) {
    if (wrong) {
      throw Failure(message);
    }
  };
  refuseIf(!length.ticksAt(sim::kDefaultRate) && !verify,
           "give the length of the run with --ticks or --seconds");
  refuseIf(!trace && (experiment.trace.every != 0 || !experiment.trace.select.empty()),
           "--every and --select need --trace");
  const bool batch = (seeds && seeds->first != seeds->last) || !experiment.sweeps.empty() ||
                     experiment.shard.count != 1;
  refuseIf(batch && (save || resume || hashes || verify),
           "--save, --resume, --hashes and --verify are for a single run, not for --seeds, --sweep "
           "or --shard");
  refuseIf(resume && !experiment.settings.empty(),
           "--set cannot be given with --resume, which uses the snapshot's settings");
  guardBinaryOutput(save.value_or(""), "a snapshot");

  constexpr std::size_t kOutputs = 3;
  refuseOverwriting(std::to_array<FileArgument>({{"--trace", trace},
                                                 {"--save", save},
                                                 {"--hashes", hashes},
                                                 {"the world", world},
                                                 {"--scenario", scenario},
                                                 {"--resume", resume},
                                                 {"--verify", verify}}),
                    kOutputs);
}

}  // namespace worldc::cli
