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

  /// A step of the pattern that fits no entity of the world and no copy of one, so that nothing can
  /// ever match. It knows nothing of entities that a program names itself.
  std::optional<std::string> impossibleStep(const behaviour::Outline& outline) const;

 private:
  std::string text_;
};

/// The live entities that match any of some patterns, in document order and then in order of
/// creation. It searches again only when the registry has changed.
class Selection {
 public:
  /// No pattern selects everything.
  explicit Selection(std::vector<PathPattern> patterns) : patterns_(std::move(patterns)) {}

  std::span<const PathPattern> patterns() const { return patterns_; }

  /// Always give it the same registry.
  std::span<const EntityId> in(const Registry& registry);

 private:
  std::vector<PathPattern> patterns_;
  std::optional<std::uint64_t> revision_;
  std::vector<EntityId> selected_;
};

}  // namespace worldc::sim
