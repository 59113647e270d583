#pragma once

// Statistics of a batch. They do not depend on the order in which its runs are added.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "worldc/compiler/tools/results/run_record.h"
#include "worldc/format/model/record.h"

namespace worldc::results {

enum class Format : std::uint8_t { Text, Json, Csv };
constexpr auto wordsOf(Format /*tag*/) { return words("text", "json", "csv"); }

/// Of one measure, over the runs in which it had a value.
struct Statistics {
  double mean = 0;
  double sd = 0;  ///< The standard deviation of a sample, or 0 for one value.
  double min = 0;
  double p5 = 0;
  double p25 = 0;
  double median = 0;
  double p75 = 0;
  double p95 = 0;
  double max = 0;
  WORLDC_RECORD(Statistics, mean, sd, min, p5, p25, median, p75, p95, max)
};

struct BatchSummary {
  struct Measure {
    std::uint64_t count = 0;  ///< The runs in which it had a value.
    std::optional<Statistics> statistics;
  };
  /// The runs that have the same swept values.
  struct Group {
    std::vector<Value> values;  ///< One for each key.
    std::uint64_t runs = 0;
    std::uint64_t failures = 0;
    std::vector<Measure> measures;  ///< One for each name.
  };

  std::vector<std::string> keys;
  std::vector<std::string> measureNames;
  std::vector<Group> groups;       ///< In the order of their values.
  std::uint64_t repeatedRuns = 0;  ///< Those with the seed and the values of another.
};

class Summarizer {
 public:
  /// Throws `Failure` if its keys, measures or experiment are not those of the others.
  void add(const RunRecord& record);

  BatchSummary summary() const;

 private:
  struct Samples {
    std::vector<std::uint64_t> seeds;
    std::uint64_t failures = 0;
    std::vector<std::vector<double>> measures;
  };

  std::string experiment_;
  std::vector<std::string> keys_;
  std::vector<std::string> measureNames_;
  std::map<std::vector<Value>, Samples> groups_;
};

}  // namespace worldc::results
