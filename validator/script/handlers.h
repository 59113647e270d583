#pragma once

#include <span>
#include <vector>

#include "worldc/format/model/entity.h"
#include "worldc/validator/script/unit.h"

namespace worldc::script {

/// An attribute that says what to do on an event.
struct Handler {
  std::string_view text;  ///< Within the tree.
  Role role;
  Origin origin = Origin::Handler;
  std::string_view placeholder;  ///< An example of what WebVerse puts for each `?`, if anything.
};

/// Those that are not blank. `entityElements` has one for each entity.
std::vector<Handler> findHandlers(const syntax::Tree& tree, std::span<const Entity> entities,
                                  std::span<const syntax::Element* const> entityElements);

}  // namespace worldc::script
