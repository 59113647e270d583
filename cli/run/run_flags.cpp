#include "worldc/cli/run/run_flags.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include <fmt/core.h>

#include "worldc/cli/output_guard.h"
#include "worldc/cli/run/settings_syntax.h"
#include "worldc/compiler/project/option_values.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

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
                     if (sim::Setting setting = parseSetting(text); isRange(setting.value)) {
                       experiment.sweeps.push_back(parseSweep(text));
                     } else {
                       experiment.settings.push_back(std::move(setting));
                     }
                   });
  arguments.option(
      {"--sweep", "KEY=V1,V2", "Run each value, or each of a range such as 1..4:0.5"},
      [&experiment](const std::string& text) { experiment.sweeps.push_back(parseSweep(text)); });
  arguments.option({"--runs", "FILE", "Run each row of a CSV table of settings"},
                   storeFileIn(flags.runs));
  arguments.option(
      {"--continue", "FILE", "Keep the results in FILE, and skip the runs that it has"},
      storeOutputIn(flags.continued));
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

void declareAnswerFlags(const Arguments& arguments, RunFlags& flags) {
  sim::Experiment& experiment = flags.experiment;
  arguments.option(
      {"--measure", "NAME=WHAT", "A number for each run: 'gap=max(distance(dog, owner))'"},
      [&experiment](const std::string& text) { experiment.measures.emplace_back(text); });
  arguments.option({"--until", "TEST", "End a run as soon as this holds"},
                   [&experiment](const std::string& text) {
                     if (std::exchange(experiment.until, sim::Predicate(text))) {
                       throw Failure("only one such test can be given");
                     }
                   });
  arguments.flag("--summary", "Print statistics for each swept combination, not each run",
                 [&flags] { flags.summary = true; });
  arguments.option({"--plot", "FILE", "Draw the measures as SVG"}, storeOutputIn(flags.plot));
  arguments.option({"--events", "FILE", "Write spawns, expiries, landings and arrivals as CSV"},
                   storeOutputIn(flags.events));
}

void refuseIf(bool wrong, const char* message) {
  if (wrong) {
    throw Failure(message);
  }
}

void refuseContradictions(const RunFlags& flags) {
  const sim::Experiment& experiment = flags.experiment;
  const bool isBatch = (flags.seeds && flags.seeds->first != flags.seeds->last) ||
                       !experiment.sweeps.empty() || experiment.shard.count != 1;
  const bool isListed = flags.runs || flags.continued;
  const bool isRecorded = flags.save || flags.resume || flags.hashes || flags.verify;
  const bool isObserved = flags.trace || flags.events || !experiment.expectations.empty() ||
                          !experiment.measures.empty();
  const bool isChanged =
      flags.seeds || flags.length.rate || experiment.until || !experiment.settings.empty();
  const bool onlyRuns = !isBatch && !isListed && !isRecorded && !isObserved;
  const bool onlySummarizes = flags.readsResults() && onlyRuns && !isChanged && !flags.against;
  refuseIf(!flags.length.ticksAt(sim::kDefaultRate) && !flags.verify && !onlySummarizes,
           "give the length of the run with --ticks or --seconds");
  refuseIf(!flags.trace && (experiment.trace.every != 0 || !experiment.trace.select.empty()),
           "--every and --select need --trace");
  refuseIf(isBatch && isRecorded,
           "--save, --resume, --hashes and --verify are for a single run, not for --seeds, --sweep "
           "or --shard");
  refuseIf(
      isListed && isRecorded,
      "--save, --resume, --hashes and --verify are for a single run, not for --runs or --continue");
  refuseIf(flags.resume && !experiment.settings.empty(),
           "--set cannot be given with --resume, which uses the snapshot's settings");
  refuseIf(flags.plot && experiment.measures.empty() && !flags.readsResults(),
           "--plot needs a --measure to draw");
  refuseIf(flags.continued == "-", "--continue needs a file, which it reads and then adds to");
  refuseIf(flags.against && (!onlyRuns || flags.summary || flags.format == results::Format::Csv),
           "--against compares two single runs, and takes only a length, --rate, --seed, --set, "
           "--until and --format json");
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
  declareAnswerFlags(arguments.group("Answers"), *this);
  const Arguments single = arguments.group("A single run");
  single.option({"--save", "FILE", "Write a snapshot of the final state"}, storeOutputIn(save));
  single.option({"--resume", "FILE", "Continue from a snapshot"}, storeFileIn(resume));
  single.option({"--hashes", "FILE", "Record the hash of every tick"}, storeOutputIn(hashes));
  single.option({"--verify", "FILE", "Report the first tick that differs from recorded hashes"},
                storeFileIn(verify));
  single.option({"--against", "WORLD", "Report the first tick that differs from another world's"},
                storeFileIn(against));
}

void RunFlags::check(const std::string& world, const std::optional<std::string>& scenario) const {
  refuseContradictions(*this);
  guardBinaryOutput(save.value_or(""), "a snapshot");

  constexpr std::size_t kOutputs = 6;
  refuseOverwriting(std::to_array<FileArgument>({{"--trace", trace},
                                                 {"--save", save},
                                                 {"--hashes", hashes},
                                                 {"--events", events},
                                                 {"--plot", plot},
                                                 {"--continue", continued},
                                                 {"--runs", runs},
                                                 {"the world", world},
                                                 {"--scenario", scenario},
                                                 {"--resume", resume},
                                                 {"--verify", verify}}),
                    kOutputs);
}

}  // namespace worldc::cli
