#include <algorithm>
#include <memory>
#include <utility>

#include <fmt/core.h>

#include "worldc/cli/command.h"
#include "worldc/cli/output_guard.h"
#include "worldc/cli/run/batch_job.h"
#include "worldc/cli/run/divergence.h"
#include "worldc/cli/run/run_flags.h"
#include "worldc/cli/run/settings_syntax.h"
#include "worldc/cli/world_input.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/text.h"
#include "worldc/runtime/state/hash_log.h"

namespace worldc::cli {
namespace {

/// The version whose rules to follow, with a note unless it is the newest.
std::uint32_t rulesFor(const std::string& file, std::uint32_t version) {
  const bool isKnown = version >= 1 && version <= sim::kSimulationVersion;
  if (version != sim::kSimulationVersion) {
    log(fmt::format("worldc: note: '{}' is of simulation version {}, {}\n", inert(file), version,
                    isKnown ? "whose rules this run follows"
                            : "which this worldc lacks, so results may differ"));
  }
  return isKnown ? version : sim::kSimulationVersion;
}

sim::SimulationOptions resumedOptions(const sim::Snapshot& snapshot, const std::string& file,
                                      const sim::Scene& scene) {
  try {
    return sim::optionsOf(snapshot, scene);
  } catch (const Failure& reason) {
    throw Failure(fmt::format(
        "cannot resume from '{}': {}; give the world and any --scenario that it was saved with",
        file, reason.what()));
  }
}

void refuseImpossible(std::span<const sim::PathPattern> patterns, std::string_view purpose,
                      const behaviour::Outline& outline) {
  for (const sim::PathPattern& pattern : patterns) {
    if (const auto step = pattern.impossibleStep(outline)) {
      const bool meantCopies = !sim::PathPattern(*step + "#*").impossibleStep(outline);
      throw Failure(fmt::format("cannot {} {}: no live entity or copy matches {}{}", purpose,
                                quote(pattern.text()), quote(*step),
                                meantCopies ? "; its copies are " + quote(*step + "#*") : ""));
    }
  }
}

class RunCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    arguments.positional(
        "WORLD", "A world file, a source, or saved results to summarise; - is standard input",
        input_);
    flags_.declare(arguments);
    source_.declare(arguments);
    arguments.example("worldc run valley.world --seconds 60 --seeds 1..100 --format json");
  }

  ExitStatus run() override {
    flags_.check(input_, source_.options.scenario);
    if (flags_.readsResults()) {
      return summarizeSavedResults();
    }
    LoadedView loaded = loadWorldView(input_, source_);
    if (!loaded.view) {
      return ExitStatus::Fatal;
    }
    checkOutputs(loaded);
    const auto scene = std::make_shared<const sim::Scene>(std::move(loaded.view));
    experiment_ = flags_.experiment;
    experiment_.limits = source_.options.limits;
    takeTable();
    takeRecordedRun(*scene);
    takeSeedsAndLength();
    checkPatterns(scene->outline());
    try {
      if (flags_.against) {
        return runAgainst(scene);
      }
      const sim::Batch batch(scene, experiment_);
      return BatchJob(*scene, batch, experiment_, recorded_, flags_, source_).run();
    } catch (const sim::RunawaySpawner& runaway) {
      logError(runaway.what());
      return ExitStatus::Failed;
    }
  }

 private:
  ExitStatus summarizeSavedResults() const {
    const std::string text = readRecord(input_, source_);
    if (trim(text).empty()) {
      throw Failure(fmt::format("'{}' is empty", input_));
    }
    if (text.find_first_not_of("\xef\xbb\xbf \t\r\n") != text.find('{')) {
      throw Failure(
          fmt::format("give the length of the run with --ticks or --seconds, or else a file of "
                      "results from --format json, which '{}' is not",
                      input_));
    }
    if (flags_.plot) {
      OutputGuard(source_, {}).check(*flags_.plot, ".svg");
    }
    ResultPrinter printer(flags_, paletteFor(source_.color, Stream::Error));
    results::readJsonLines(text, input_,
                           [&](const results::RunRecord& record) { printer.recall(record); });
    if (const std::uint64_t repeated = printer.finish().repeatedRuns; repeated > 0) {
      log(fmt::format(
          "worldc: warning: the same seed and values occur again in {}; was a shard given twice?\n",
          countOf(repeated, "line")));
    }
    return printer.anyFailed() ? ExitStatus::Failed : ExitStatus::Success;
  }

  ExitStatus runAgainst(const std::shared_ptr<const sim::Scene>& scene) const {
    LoadedView other = loadWorldView(*flags_.against, source_);
    if (!other.view) {
      return ExitStatus::Fatal;
    }
    return compareRuns(
        {input_, scene},
        {*flags_.against, std::make_shared<const sim::Scene>(std::move(other.view))}, experiment_,
        flags_.format == results::Format::Json ? OutputFormat::Json : OutputFormat::Text);
  }

  void takeTable() {
    if (!flags_.runs) {
      return;
    }
    const std::string text = readRecord(*flags_.runs, source_);
    try {
      experiment_.table = parseSettingsTable(text);
    } catch (const Failure& reason) {
      throw Failure(fmt::format("cannot read '{}': {}", *flags_.runs, reason.what()));
    }
    if (flags_.seeds && experiment_.table.rows.front().seed) {
      throw Failure(fmt::format("'{}' has a column of seeds, so --seed and --seeds cannot be given",
                                *flags_.runs));
    }
  }

  void checkOutputs(LoadedView& loaded) const {
    std::vector<std::string> outputs;
    for (const std::optional<std::string>& output :
         {flags_.trace, flags_.events, flags_.save, flags_.hashes, flags_.plot, flags_.continued}) {
      if (output) {
        outputs.push_back(*output);
      }
    }
    for (const std::optional<std::string>& rows : {flags_.trace, flags_.events}) {
      if (rows) {
        outputs.push_back(partialFileOf(*rows));
      }
    }
    // Listing the files builds the whole world, which a run otherwise need not do.
    if (loaded.home && std::ranges::any_of(outputs, [&](const std::string& output) {
          return source_.files->status(output).type == FileType::Regular;
        })) {
      listFilesNearby(loaded.view->world(), *loaded.home, source_, loaded.inputs);
    }
    const OutputGuard guard(source_, loaded.inputs);
    for (const std::string& output : outputs) {
      guard.check(output, output == flags_.plot ? ".svg" : "");
    }
  }

  void takeRecordedRun(const sim::Scene& scene) {
    if (flags_.verify) {
      const sim::HashLog& recorded = recorded_.hashes.emplace(
          sim::readHashLog(readRecord(*flags_.verify, source_), *flags_.verify));
      experiment_.version = rulesFor(*flags_.verify, recorded.simulationVersion);
      experiment_.seeds = {recorded.seed, recorded.seed};
      experiment_.rate = recorded.rate;
      experiment_.ticks = recorded.endOfRun();
      experiment_.settings.insert(experiment_.settings.begin(), recorded.settings.begin(),
                                  recorded.settings.end());
    }
    if (flags_.resume) {
      recorded_.snapshot = sim::unpackSnapshot(readRecord(*flags_.resume, source_), *flags_.resume);
      const sim::SimulationOptions options =
          resumedOptions(*recorded_.snapshot, *flags_.resume, scene);
      experiment_.version = rulesFor(*flags_.resume, options.version);
      experiment_.seeds = {options.seed, options.seed};
      experiment_.rate = options.rate;
      experiment_.settings = options.overrides.settings;
    }
  }

  void takeSeedsAndLength() {
    experiment_.seeds = flags_.seeds.value_or(experiment_.seeds);
    experiment_.rate = flags_.length.rate.value_or(experiment_.rate);
    experiment_.ticks = flags_.length.ticksAt(experiment_.rate).value_or(experiment_.ticks);
    const std::optional<sim::Snapshot>& snapshot = recorded_.snapshot;
    if (snapshot &&
        (experiment_.seeds.first != snapshot->seed || experiment_.rate != snapshot->clock.rate)) {
      throw Failure(fmt::format("the snapshot has seed {} and rate {}, which cannot be changed",
                                snapshot->seed, snapshot->clock.rate));
    }
    if (experiment_.ticks < recorded_.firstTick()) {
      throw Failure(
          fmt::format("the snapshot is at tick {}, past tick {}; --ticks and --seconds "
                      "count from the world's start",
                      recorded_.firstTick(), experiment_.ticks));
    }
    if (recorded_.hashes && experiment_.ticks < recorded_.hashes->firstTick) {
      throw Failure(fmt::format("the run ends before tick {}, where '{}' starts",
                                recorded_.hashes->firstTick, *flags_.verify));
    }
  }

  void checkPatterns(const behaviour::Outline& outline) const {
    for (const sim::Expectation& expectation : experiment_.expectations) {
      if (const sim::PathPattern* pattern = expectation.counted()) {
        refuseImpossible({pattern, 1}, "count", outline);
      }
    }
    for (const sim::Measure& measure : experiment_.measures) {
      refuseImpossible(measure.patterns(), "measure", outline);
    }
    if (experiment_.until) {
      refuseImpossible(experiment_.until->patterns(), "wait for", outline);
    }
    for (const sim::PathPattern& pattern : experiment_.trace.select) {
      if (const auto step = pattern.impossibleStep(outline)) {
        log(fmt::format("worldc: warning: --select {}: no live entity or copy matches {}\n",
                        quote(pattern.text()), quote(*step)));
      }
    }
  }

  std::string input_;
  RunFlags flags_;
  SourceFlags source_;

  sim::Experiment experiment_;
  RecordedRun recorded_;
};

}  // namespace

std::unique_ptr<Command> makeRunCommand() { return std::make_unique<RunCommand>(); }

}  // namespace worldc::cli
