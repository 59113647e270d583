#include "worldc/compiler/tools/results/batch_summary.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "worldc/format/model/geometry.h"
#include "worldc/format/support/failure.h"

namespace worldc::results {
namespace {

/// Interpolates between the two nearest ranks, as spreadsheets and NumPy do.
double percentile(std::span<const double> sorted, double percent) {
  const double rank = percent * static_cast<double>(sorted.size() - 1) / 100;
  const auto below = static_cast<std::size_t>(rank);
  return blend(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
               rank - static_cast<double>(below));
}

std::optional<Statistics> statisticsOf(std::vector<double> values) {
  if (values.empty()) {
    return std::nullopt;
  }
  // Sorted, they give the same sums however they arrived.
  std::ranges::sort(values);
  const auto count = static_cast<double>(values.size());
  const double median = percentile(values, 50);
  // Measured from the median, equal values have exactly their own mean, and no spread.
  double offsets = 0;
  for (const double value : values) {
    offsets += value - median;
  }
  const double mean = median + offsets / count;
  double squares = 0;
  for (const double value : values) {
    squares += (value - mean) * (value - mean);
  }
  return Statistics{.mean = mean,
                    .sd = std::sqrt(squares / std::max(count - 1, 1.0)),
                    .min = values.front(),
                    .p5 = percentile(values, 5),
                    .p25 = percentile(values, 25),
                    .median = median,
                    .p75 = percentile(values, 75),
                    .p95 = percentile(values, 95),
                    .max = values.back()};
}

}  // namespace

void Summarizer::add(const RunRecord& record) {
  std::vector<std::string> keys;
  std::vector<Value> values;
  for (const auto& [key, value] : record.values) {
    keys.push_back(key);
    values.push_back(value);
  }
  std::vector<std::string> names(record.measures.size());
  std::ranges::transform(record.measures, names.begin(), &RunRecord::Measured::name);
  if (groups_.empty()) {
    keys_ = std::move(keys);
    measureNames_ = std::move(names);
  } else if (keys != keys_ || names != measureNames_) {
    throw Failure("its swept keys or its measures are not those of the first run");
  }
  experiment_ = experiment_.empty() ? record.experiment : experiment_;
  if (!record.experiment.empty() && record.experiment != experiment_) {
    throw Failure("it is of another world or other options than the runs before it");
  }
  Samples& samples = groups_[values];
  samples.seeds.push_back(record.seed);
  samples.failures += record.failed.empty() ? 0U : 1U;
  samples.measures.resize(measureNames_.size());
  for (std::size_t i = 0; i < measureNames_.size(); ++i) {
    if (const std::optional<double>& value = record.measures[i].value) {
      samples.measures[i].push_back(*value);
    }
  }
}

BatchSummary Summarizer::summary() const {
  BatchSummary summary{keys_, measureNames_};
  for (const auto& [values, samples] : groups_) {
    BatchSummary::Group group{values, samples.seeds.size(), samples.failures};
    for (const std::vector<double>& measured : samples.measures) {
      group.measures.push_back({measured.size(), statisticsOf(measured)});
    }
    summary.groups.push_back(std::move(group));
    std::vector<std::uint64_t> seeds = samples.seeds;
    std::ranges::sort(seeds);
    summary.repeatedRuns += std::ranges::unique(seeds).size();
  }
  return summary;
}

}  // namespace worldc::results
