#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "worldc/runtime/experiment/quantity.h"

namespace worldc::sim {

/// What worldc-run(1) calls a TEST: something that is true or false at each tick.
class Predicate {
 public:
  /// Reads `count(PATTERN) <= 9`, `distance(A, B) in 1..2`, `y(PATTERN) > 0` or
  /// `position(PATTERN) in 0,0,0..1,1,1`. Throws `Failure`, which calls the text a `role`, if it is
  /// none of these.
  explicit Predicate(std::string_view text, std::string_view role = "test");

  const std::string& text() const { return text_; }
  std::vector<PathPattern> patterns() const;
  /// Null unless it tests a count.
  const PathPattern* counted() const;

  enum class Verdict : std::uint8_t {
    True,
    False,
    NoMatch,  ///< It is about each of some entities, and there is none.
  };
  /// Always give it the same registry.
  Verdict evaluate(const Registry& registry);
  bool holds(const Registry& registry) { return evaluate(registry) == Verdict::True; }

  /// As `Quantity` has it.
  std::optional<std::string> ambiguity() const;

  /// What it finds instead, such as `the count is 12`, when it does not hold.
  std::string describe(const Registry& registry);

 private:
  /// The numbers from `low` to `high`, both included; or all the others.
  struct Interval {
    double low = 0;
    double high = 0;
    bool outside = false;

    static std::optional<Interval> parse(std::string_view condition);
    bool contains(double number) const { return (number >= low && number <= high) != outside; }
  };
  struct Comparison {
    Quantity quantity;
    Interval allowed;
  };
  struct Containment {
    PositionReader positions;
    Bounds box;
  };
  using Test = std::variant<Comparison, Containment>;

  static Test parse(std::string_view text, std::string_view role);

  std::string text_;
  Test test_;
};

}  // namespace worldc::sim
