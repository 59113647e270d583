#include "worldc/cli/run/results.h"

#include <fmt/core.h>

#include "worldc/compiler/tools/results/plot.h"
#include "worldc/compiler/tools/results/summary_table.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

std::string resultAsText(const results::RunRecord& record, std::string_view run) {
  std::string measures;
  for (const auto& [name, value] : record.measures) {
    measures += fmt::format(", {} {}", name, value ? fmt::format("{:.6g}", *value) : "none");
  }
  return inert(fmt::format("{}: {}, {}{}, hash {}", run, countOf(record.ticks, "tick"),
                           countOf(record.entities, "entity"), measures, record.hash)) +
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

ResultPrinter::ResultPrinter(const RunFlags& flags, const Palette& errorPalette)
    : flags_(flags),
      errorPalette_(errorPalette),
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

void ResultPrinter::print(const results::RunRecord& record, std::span<const sim::Setting> swept) {
  recall(record);
  const std::string run = sim::describeRun(record.seed, swept);
  if (!flags_.summary) {
    switch (flags_.format) {
      case results::Format::Text: write(resultAsText(record, run)); break;
      case results::Format::Json: write(results::jsonLineOf(record)); break;
      case results::Format::Csv: write(results::csvRowOf(record)); break;
    }
  }
  for (const auto& [expectation, tick, found] : record.failed) {
    const std::string message =
        fmt::format("{}, tick {}: expected {}, but {}", run, tick, expectation, found);
    log(fmt::format("{} {}\n", errorPalette_.paint(TextStyle::Red, "failed:"), inert(message)));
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
