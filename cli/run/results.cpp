#include "worldc/cli/run/results.h"

#include <fmt/core.h>

#include "worldc/compiler/tools/results/plot.h"
#include "worldc/compiler/tools/results/summary_table.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

std::string resultAsText(const sim::RunResult& result) {
  std::string measures;
  for (const auto& [name, value] : result.measures) {
    measures += fmt::format(", {} {}", name, value ? fmt::format("{:.6g}", *value) : "none");
  }
  return inert(fmt::format("{}: {}, {}{}, hash {}", sim::describeRun(result.seed, result.swept),
                           countOf(result.ticks, "tick"), countOf(result.entities, "entity"),
                           measures, result.hash.hex())) +
         '\n';
}

}  // namespace

results::RunRecord recordOf(const sim::RunResult& result) {
  results::RunRecord record{result.seed, result.ticks, result.entities, result.hash.hex()};
  for (const auto& [key, value] : result.swept) {
    record.values.push_back({key, results::valueOf(value)});
  }
  for (const auto& [name, value] : result.measures) {
    record.measures.push_back({name, value});
  }
  for (const auto& [expectation, tick, found] : result.violations) {
    record.failed.push_back({expectation, tick, found});
  }
  return record;
}

std::string formatViolations(const sim::RunResult& result, const Palette& palette) {
  std::string lines;
  for (const auto& [expectation, tick, found] : result.violations) {
    const std::string message =
        fmt::format("{}, tick {}: expected {}, but {}", sim::describeRun(result.seed, result.swept),
                    tick, expectation, found);
    lines += fmt::format("{} {}\n", palette.paint(TextStyle::Red, "failed:"), inert(message));
  }
  return lines;
}

ResultPrinter::ResultPrinter(const RunFlags& flags)
    : flags_(flags),
      output_(flags.fillsStandardOutput() ? nullptr : std::make_unique<OutputFile>("-")),
      plot_(flags.plot ? std::make_unique<OutputFile>(*flags.plot) : nullptr) {}

void ResultPrinter::write(std::string_view text) {
  if (output_) {
    output_->write(text);
    output_->flush();
  } else {
    log(text);
  }
}

void ResultPrinter::printHeader(const sim::RunResult& plan) {
  if (flags_.format == results::Format::Csv && !flags_.summary) {
    write(results::csvHeaderOf(recordOf(plan)));
  }
}

void ResultPrinter::print(const sim::RunResult& result) {
  const results::RunRecord record = recordOf(result);
  recall(record);
  if (flags_.summary) {
    return;
  }
  switch (flags_.format) {
    case results::Format::Text: return write(resultAsText(result));
    case results::Format::Json: return write(results::jsonLineOf(record));
    case results::Format::Csv: return write(results::csvRowOf(record));
  }
}

void ResultPrinter::recall(const results::RunRecord& record) {
  anyFailed_ = anyFailed_ || !record.failed.empty();
  if (flags_.summary || plot_) {
    summarizer_.add(record);
  }
}

results::BatchSummary ResultPrinter::finish() {
  results::BatchSummary summary = summarizer_.summary();
  if (flags_.summary) {
    write(results::formatSummary(summary, flags_.format));
  }
  if (plot_ && !summary.groups.empty()) {
    if (summary.measureNames.empty()) {
      throw Failure("--plot has nothing to draw, as the runs had no --measure");
    }
    plot_->write(results::plotSummary(summary));
    plot_->commit();
  }
  return summary;
}

}  // namespace worldc::cli
