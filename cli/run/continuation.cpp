#include "worldc/cli/run/continuation.h"

#include <algorithm>
#include <cerrno>
#include <limits>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include "worldc/format/file/world_file.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"
#include "worldc/runtime/experiment/trace.h"

namespace worldc::cli {
namespace {

/// What the rows of one run start and end with.
struct RowMarks {
  std::string start;
  std::string end;

  explicit RowMarks(const sim::RunResult& plan) : start(fmt::format("{},", plan.seed)) {
    std::vector<std::string> values(plan.swept.size());
    std::ranges::transform(plan.swept, values.begin(), &sim::Setting::value);
    end = sim::endOfRow(values);
  }

  bool fit(std::string_view row) const { return row.starts_with(start) && row.ends_with(end); }
  bool operator==(const RowMarks&) const = default;
};

/// With its line end. False at the end of the file, and for a row that is cut short.
bool readWholeRow(std::istream& file, std::string& row) {
  row.clear();
  for (std::string line; std::getline(file, line) && !file.eof();) {
    if (std::ranges::count(row.append(line).append("\n"), '"') % 2 == 0) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::string identifyExperiment(const World& world, const sim::Experiment& experiment,
                               const RunFlags& flags) {
  std::string text = fmt::format(
      "{} {} {} {} {} {} {}", contentHash(world).hex(), experiment.version, experiment.ticks,
      experiment.rate, flags.trace.has_value(), flags.events.has_value(), experiment.trace.every);
  const auto add = [&](std::string_view kind, std::string_view part) {
    text += fmt::format(" {} {} {}", kind, part.size(), part);
  };
  for (const auto& [key, value] : experiment.settings) {
    add("key", key);
    add("value", value);
  }
  for (const sim::PathPattern& pattern : experiment.trace.select) {
    add("select", pattern.text());
  }
  for (const sim::Expectation& expectation : experiment.expectations) {
    add(expectation.when() == sim::When::AtEnd ? "expect" : "always", expectation.text());
  }
  for (const sim::Measure& measure : experiment.measures) {
    add("measure", measure.text());
  }
  add("until", experiment.until ? experiment.until->text() : "");
  return fmt::format("{:016x}", checksumOf(std::as_bytes(std::span(text))));
}

FileLock::FileLock(const std::string& file)
    : descriptor_(::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) {
    throw Failure(
        fmt::format("cannot write '{}': {}", file, std::generic_category().message(errno)));
  }
  // Some file systems of clusters have no locks, which is no reason to refuse.
  if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    ::close(descriptor_);
    throw Failure(fmt::format("'{}' is in use by another process", file));
  }
}

FileLock::~FileLock() { ::close(descriptor_); }

Continuation::Continuation(std::string file, std::string experiment, const sim::Batch& batch,
                           unsigned threads)
    : file_(std::move(file)), experiment_(std::move(experiment)), batch_(batch) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(file_, absent)) {
    throw Failure(fmt::format("--continue needs a file, and '{}' is not one", file_));
  }
  const std::string text = readFile(file_, std::numeric_limits<std::uint32_t>::max()).value_or("?");
  wholeBytes_ = text.rfind('\n') + 1;
  const std::string_view cutShort = std::string_view(text).substr(wholeBytes_);
  if (constexpr std::string_view kStart = R"({"seed")";
      !cutShort.starts_with(kStart) && !kStart.starts_with(cutShort)) {
    throw Failure(
        fmt::format("'{}' does not hold the results of 'worldc run --format json'", file_));
  }
  results::readJsonLines(std::string_view(text).substr(0, wholeBytes_), file_,
                         [this](results::RunRecord record) { accept(std::move(record)); });
  // Standard output does not name its experiment.
  if (!finished_.empty() && finished_.back().experiment.empty()) {
    repeatLastRun(threads);
  }
  for (results::RunRecord& record : finished_) {
    record.experiment.clear();
  }
}

void Continuation::accept(results::RunRecord record) {
  if (!record.experiment.empty() && record.experiment != experiment_) {
    throw Failure(
        "it is of another world or other options; give those that it was made with, or continue in "
        "a new file");
  }
  if (finished_.size() == batch_.size()) {
    throw Failure(fmt::format("this batch has only {}", countOf(batch_.size(), "run")));
  }
  const sim::RunResult plan = batch_.planOf(finished_.size());
  if (record.seed != plan.seed || record.values != recordOf(plan).values) {
    throw Failure(fmt::format("it is of another batch; this one has {} there",
                              sim::describeRun(plan.seed, plan.swept)));
  }
  finished_.push_back(std::move(record));
}

void Continuation::repeatLastRun(unsigned threads) const {
  const auto confirm = [&](const sim::RunResult& result) {
    if (recordOf(result) != finished_.back()) {
      throw Failure(
          fmt::format("cannot continue '{}': its last run, {}, now has another result; give the "
                      "world and the options that it was made with",
                      file_, sim::describeRun(result.seed, result.swept)));
    }
  };
  batch_.run(threads, {.report = confirm}, finished_.size() - 1, finished_.size());
}

void Continuation::add(results::RunRecord record) {
  record.experiment = experiment_;
  lines_->write(results::jsonLineOf(record));
}

KeptRows Continuation::finishedRowsOf(const std::string& rowFile) const {
  std::error_code absent;
  if (descriptorNamedBy(rowFile) || (std::filesystem::exists(rowFile, absent) &&
                                     !std::filesystem::is_regular_file(rowFile, absent))) {
    throw Failure(fmt::format("with --continue, '{}' must be an ordinary file", rowFile));
  }
  const std::uint64_t runs = finished_.size();
  if (runs == 0) {
    return {};
  }
  // Rows do not say which of two equal runs they belong to.
  if (runs < batch_.size() && RowMarks(batch_.planOf(runs)) == RowMarks(batch_.planOf(runs - 1))) {
    throw Failure(
        "cannot continue a trace or events between two runs with the same seed and values");
  }
  const std::filesystem::path partial = partialFileOf(rowFile);
  KeptRows kept{.areCommitted = !std::filesystem::exists(partial, absent)};
  std::ifstream file(kept.areCommitted ? rowFile : partial.string(), std::ios::binary);
  std::string row;
  const bool hasHeader = readWholeRow(file, row);
  kept.bytes = row.size();
  bool hasRow = readWholeRow(file, row);
  for (std::uint64_t run = 0; hasRow && run < runs; ++run) {
    for (const RowMarks marks(batch_.planOf(run)); hasRow && marks.fit(row);
         hasRow = readWholeRow(file, row)) {
      kept.bytes += row.size();
    }
  }
  // A committed file with other rows in it is of another batch.
  if (!hasHeader || (kept.areCommitted && hasRow)) {
    throw Failure(
        fmt::format("cannot continue: the rows of the finished runs are not in '{}'; remove '{}' "
                    "to start again",
                    partial.string(), file_));
  }
  return kept;
}

}  // namespace worldc::cli
