#pragma once

// What must hold of a run; worldc-run(1) gives the syntax.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "worldc/runtime/experiment/predicate.h"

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
  /// Throws `Failure` unless the text is a `Predicate`.
  Expectation(std::string_view text, When when) : test_(text, "expectation"), when_(when) {}

  const std::string& text() const { return test_.text(); }
  When when() const { return when_; }

  /// Call at each tick. Gives a violation no more than once.
  std::optional<Violation> check(const Registry& registry, std::uint64_t tick, bool last);

  /// The pattern of a `count`, the one test that can hold though nothing ever matches; or null.
  const PathPattern* counted() const { return test_.counted(); }

 private:
  Predicate test_;
  When when_;
  bool everMatched_ = false;
  bool violated_ = false;
};

}  // namespace worldc::sim
