#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/runtime/clock.h"
#include "worldc/runtime/experiment/predicate.h"

namespace worldc::sim {

/// One number that describes a run. Each run takes a copy of its own.
class Measure {
 public:
  enum class Statistic : std::uint8_t { Min, Max, Mean, Final, First };

  /// Reads `NAME=max(QUANTITY)` or `NAME=first(TEST)`. Throws `Failure` if the text is neither.
  explicit Measure(std::string_view text);

  const std::string& text() const { return text_; }
  const std::string& name() const { return name_; }
  Statistic statistic() const { return statistic_; }
  std::vector<PathPattern> patterns() const;

  /// Call at each tick.
  void observe(const Registry& registry, const Clock& clock, bool last);

  /// Nothing if the test never held, or the quantity never had a value.
  std::optional<double> value() const;
  /// As `Quantity` has it.
  std::optional<std::string> ambiguity() const {
    return test_ ? test_->ambiguity() : quantity_->ambiguity();
  }

 private:
  void add(double sample);

  std::string text_;
  std::string name_;
  Statistic statistic_ = Statistic::First;
  std::optional<Quantity> quantity_;
  std::optional<Predicate> test_;  ///< Of `first`, which has no quantity.
  double total_ = 0;               ///< The least, the greatest, the sum or the time.
  std::uint64_t samples_ = 0;
};

constexpr auto wordsOf(Measure::Statistic /*tag*/) {
  return words("min", "max", "mean", "final", "first");
}

}  // namespace worldc::sim
