#pragma once

#include <optional>
#include <vector>

#include "worldc/compiler/lowered.h"
#include "worldc/validator/read_context.h"
#include "worldc/validator/url.h"

namespace worldc::veml {

/// What one VEML file says. All that needs another file or the whole hierarchy comes later: the
/// entities have neither derived ids nor behaviours yet.
struct AuthoredWorld {
  Lowered lowered;
  std::vector<const syntax::Element*> entityElements;  ///< One for each entity.
  std::vector<ResourceUse> resources;
};

/// Validates and reads a parsed source, reporting every fault that it can tell apart. Gives
/// nothing only if the source cannot be read at all; a faulty document is read as far as it goes.
std::optional<AuthoredWorld> readWorld(Source& source, const ReadContext& context);

}  // namespace worldc::veml
