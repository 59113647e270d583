#pragma once

#include <vector>

#include "worldc/format/model/entity.h"
#include "worldc/validator/sim/behaviours.h"
#include "worldc/validator/veml/structure.h"
#include "worldc/validator/veml/value_reader.h"

namespace worldc::veml {

struct AuthoredEntities {
  std::vector<Entity> entities;
  std::vector<const syntax::Element*> elements;  ///< One for each entity.
  std::vector<sim::AuthoredBehaviour> behaviours;
};

/// Reads the entities below `<environment>`, with the rules that concern one entity and its parent.
/// Reports why, and gives nothing, past a limit.
std::optional<AuthoredEntities> readEntities(const syntax::Element& environment,
                                             const Mistyped& mistyped, ValueReader& values);

/// What no reader has claimed in the element, other than in the entities that it holds.
std::vector<Extra> extrasOf(const syntax::Element& element, const ValueReader& values);

}  // namespace worldc::veml
