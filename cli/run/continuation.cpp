#include "worldc/cli/run/continuation.h"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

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

Continuation::Continuation(std::string file, const sim::Batch& batch, unsigned threads,
                           ResultPrinter& printer)
    : file_(std::move(file)), batch_(batch) {
  std::error_code absent;
  if (!std::filesystem::exists(file_, absent)) {
    return;
  }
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
  results::RunRecord last;
  results::readJsonLines(
      std::string_view(text).substr(0, wholeBytes_), file_, [&](results::RunRecord record) {
        if (finished_ == batch.size()) {
          throw Failure(fmt::format("this batch has only {}", countOf(batch.size(), "run")));
        }
        const sim::RunResult plan = batch.planOf(finished_++);
        if (record.seed != plan.seed || record.values != recordOf(plan).values) {
          throw Failure(fmt::format("it is of another batch; this one has {} there",
                                    sim::describeRun(plan.seed, plan.swept)));
        }
        printer.recall(record);
        last = std::move(record);
      });
  const auto confirm = [&](const sim::RunResult& result) {
    if (recordOf(result) != last) {
      throw Failure(
          fmt::format("cannot continue '{}': its last run, {}, now has another result; give the "
                      "world and the options that it was made with",
                      file_, sim::describeRun(result.seed, result.swept)));
    }
  };
  if (finished_ > 0) {
    batch.run(threads, {.report = confirm}, finished_ - 1, finished_);
  }
}

std::optional<std::uint64_t> Continuation::finishedBytesOf(const std::string& rowFile) const {
  std::error_code absent;
  if (descriptorNamedBy(rowFile) || (std::filesystem::exists(rowFile, absent) &&
                                     !std::filesystem::is_regular_file(rowFile, absent))) {
    throw Failure(fmt::format("with --continue, '{}' must be an ordinary file", rowFile));
  }
  if (finished_ == 0) {
    return 0;
  }
  const std::filesystem::path partial = partialFileOf(rowFile);
  std::ifstream file(partial, std::ios::binary);
  std::string row;
  if (!readWholeRow(file, row)) {
    if (finished_ == batch_.size() && std::filesystem::exists(rowFile, absent)) {
      return std::nullopt;
    }
    throw Failure(
        fmt::format("cannot continue: the rows of the finished runs are not in '{}'; remove '{}' "
                    "to start again",
                    partial.string(), file_));
  }
  // Rows do not say which of two equal runs they belong to.
  if (finished_ < batch_.size() &&
      RowMarks(batch_.planOf(finished_)) == RowMarks(batch_.planOf(finished_ - 1))) {
    throw Failure(
        "cannot continue a trace or events between two runs with the same seed and values");
  }
  std::uint64_t bytes = row.size();
  bool hasRow = readWholeRow(file, row);
  for (std::uint64_t run = 0; hasRow && run < finished_; ++run) {
    for (const RowMarks marks(batch_.planOf(run)); hasRow && marks.fit(row);
         hasRow = readWholeRow(file, row)) {
      bytes += row.size();
    }
  }
  return bytes;
}

}  // namespace worldc::cli
