#pragma once

// What must hold of a run; worldc-run(1) gives the syntax.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "worldc/format/model/geometry.h"
#include "worldc/runtime/experiment/path_pattern.h"

namespace worldc::sim {

enum class When : std::uint8_t { AtEnd, EveryTick };

/// The first time that an expectation did not hold.
struct Violation {
  std::string expectation;  ///< As it was written.
  std::uint64_t tick = 0;
  std::string found;  ///< Such as `the count is 12`.
};

/// One expectation, and how it has fared. Each run takes a copy of its own.
class Expectation {
 public:
  /// Reads `count(PATTERN) <= 9`, `distance(A, B) in 1..2` or `position(PATTERN) in 0,0,0..1,1,1`.
  /// Throws `Failure` if the text is none of these.
  Expectation(std::string_view text, When when);

  /// Call at each tick. Gives a violation no more than once.
  std::optional<Violation> check(const Registry& registry, std::uint64_t tick, bool last);

  /// The pattern of a `count`, the one test that can hold though nothing ever matches; or null.
  const PathPattern* counted() const {
    const auto* count = std::get_if<Count>(&test_);
    return count ? &count->entities.patterns().front() : nullptr;
  }

 private:
  /// The numbers from `low` to `high`, both included; or all the others.
  struct Interval {
    double low = 0;
    double high = 0;
    bool outside = false;

    static std::optional<Interval> parse(std::string_view condition);
    bool contains(double number) const { return (number >= low && number <= high) != outside; }
  };

  // Each of these says what it found instead, if it does not hold.
  struct Count {
    Selection entities;
    Interval allowed;
    std::optional<std::string> fault(const Registry& registry, bool last);
  };
  struct Distance {
    PathPattern from;
    PathPattern to;
    Interval allowed;
    Selection fromEntities{{from}};
    Selection toEntities{{to}};
    std::optional<std::string> fault(const Registry& registry, bool last);
  };
  struct Position {
    Selection entities;
    Vec3 low;
    Vec3 high;
    bool everMatched = false;
    std::optional<std::string> fault(const Registry& registry, bool last);
  };
  using Test = std::variant<Count, Distance, Position>;

  static Test parse(std::string_view text);

  std::string text_;
  When when_;
  Test test_;
  bool violated_ = false;
};

}  // namespace worldc::sim
