#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "worldc/format/behaviours/attributes.h"
#include "worldc/format/behaviours/outline.h"

namespace worldc::behaviour {

/// The nearest name costs a look at every name in the world.
enum class Suggest : std::uint8_t { Nothing, Nearest };

/// Finds the entity that a reference means: an id, a whole path such as `/leftHand/tip`, or a name
/// or path that is searched for, such as `leftHand/tip`, whose steps may skip levels.
class ReferenceFinder {
 public:
  /// The outline must outlive it.
  explicit ReferenceFinder(const Outline& outline);

  /// Searches below `from`, then below each ancestor in turn, and last in the whole world. Gives
  /// the matches in the first of these scopes that has any, in document order, and stops at a few.
  std::vector<EntityIndex> find(std::string_view reference,
                                EntityIndex from = EntityIndex::None) const;

  /// For a reference that `find` gave no match, or several.
  Complaint explain(std::string_view reference, std::span<const EntityIndex> matches,
                    Suggest suggest = Suggest::Nearest) const;

 private:
  /// The entities that fit one step of a reference, in document order.
  using Step = std::span<const EntityIndex>;

  struct Namesakes {
    std::vector<EntityIndex> all;
    std::vector<EntityIndex> byOrdinal;  ///< And then in document order.
    std::vector<EntityIndex> byParent;   ///< Likewise.
  };
  struct Range {
    EntityIndex begin;
    EntityIndex end;
  };

  Step readStep(std::string_view text) const;
  Range below(EntityIndex scope) const;
  std::vector<EntityIndex> findWholePath(std::string_view path) const;
  std::vector<EntityIndex> findBelow(EntityIndex scope, std::span<const Step> steps) const;
  bool leadsTo(EntityIndex index, EntityIndex scope, std::span<const Step> steps) const;
  std::string suggestionFor(std::string_view reference) const;

  const Outline& outline_;
  std::unordered_map<std::string_view, Namesakes> byName_;
  std::vector<std::string_view> names_;  ///< Each once, in document order.
  std::vector<std::pair<Uuid, EntityIndex>> byId_;
};

}  // namespace worldc::behaviour
