#pragma once

// The numbers that tests and measures read from a run; worldc-run(1) gives the syntax.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/format/model/geometry.h"
#include "worldc/runtime/experiment/path_pattern.h"

namespace worldc::sim {

/// The parts of `FUNCTION(ARGUMENT) REST`, trimmed. An argument may hold pairs of parentheses.
struct CallText {
  std::string_view function;
  std::string_view argument;
  std::string_view rest;

  /// Without a whole pair of parentheses, it has only a function.
  explicit CallText(std::string_view text);
};

/// The world-space positions of a selection, in its order.
class PositionReader {
 public:
  explicit PositionReader(PathPattern pattern) : selection_({std::move(pattern)}) {}

  const PathPattern& pattern() const { return selection_.patterns().front(); }

  struct Located {
    EntityId entity;
    Vec3 position;
  };
  /// Valid until the next call. Always give it the same registry.
  std::span<const Located> read(const Registry& registry);

 private:
  Selection selection_;
  std::vector<Located> located_;
};

/// `count(PATTERN)`, `distance(A, B)`, or a coordinate such as `y(PATTERN)`.
class Quantity {
 public:
  enum class Kind : std::uint8_t { Count, Distance, X, Y, Z };

  /// Nothing unless the function and its argument are one of those.
  static std::optional<Quantity> parse(const CallText& call);

  Kind kind() const { return kind_; }
  std::vector<PathPattern> patterns() const;
  /// Null unless it is a count.
  const PathPattern* counted() const { return counted_ ? &counted_->patterns().front() : nullptr; }

  struct Sample {
    double value;
    EntityId entity = EntityId::None;  ///< Of a coordinate.
  };
  /// One count; one distance, if each pattern matches one entity; or a coordinate for each match.
  /// Valid until the next call. Always give it the same registry.
  std::span<const Sample> read(const Registry& registry);

  /// The first time that a pattern of a distance matched several entities, as a clause.
  const std::optional<std::string>& ambiguity() const { return ambiguity_; }

  /// Why `read` has just given nothing.
  std::string explainAbsence(const Registry& registry);

 private:
  explicit Quantity(Kind kind) : kind_(kind) {}

  Kind kind_;
  std::optional<Selection> counted_;
  std::vector<PositionReader> readers_;
  std::vector<Sample> samples_;
  std::optional<std::string> ambiguity_;
};

constexpr auto wordsOf(Quantity::Kind /*tag*/) { return words("count", "distance", "x", "y", "z"); }

}  // namespace worldc::sim
