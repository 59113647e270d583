#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/format/behaviours/outline.h"
#include "worldc/runtime/ecs/registry.h"

namespace worldc::sim {

/// Matches whole paths. `?` is one character of a name, `*` is any part of a name, and `**` is
/// anything. A pattern that does not start with `/` may start at any level.
class PathPattern {
 public:
  explicit PathPattern(std::string_view text);

  const std::string& text() const { return text_; }
  bool matches(std::string_view path) const;

  /// The same as for its path, which it builds only if the entity's name could end a match.
  bool matches(const Registry& registry, EntityId entity) const;

  /// A step of the pattern that fits no entity of the world and no copy of one, so that nothing can
  /// ever match. It knows nothing of entities that a program names itself.
  std::optional<std::string> impossibleStep(const behaviour::Outline& outline) const;

 private:
  bool mayHavePlainStart(const Registry& registry, EntityId entity) const;

  std::string text_;
};

/// The live entities that match any of some patterns, in document order and then in order of
/// creation. While entities only come and go, it looks only at those.
class Selection {
 public:
  /// No pattern selects everything.
  explicit Selection(std::vector<PathPattern> patterns) : patterns_(std::move(patterns)) {}

  std::span<const PathPattern> patterns() const { return patterns_; }

  /// Always give it the same registry.
  std::span<const EntityId> in(const Registry& registry);
  /// Their number, which is quicker to keep up than the list.
  std::size_t countIn(const Registry& registry);

 private:
  void consider(const Registry& registry, EntityId entity);
  void dropDestroyed(const Registry& registry);

  std::vector<PathPattern> patterns_;
  std::optional<std::uint64_t> seen_;  ///< The end of the registry's journal.
  detail::SlotSet slots_;
  std::size_t size_ = 0;
  std::uint64_t lastRank_ = 0;
  bool isSorted_ = true;
  std::vector<EntityId> selected_;  ///< It may still hold some that have been destroyed.
};

}  // namespace worldc::sim
