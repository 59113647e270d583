#pragma once

#include <vector>

#include "worldc/format/model/behaviours.h"
#include "worldc/validator/read_context.h"
#include "worldc/validator/xml/tree.h"

namespace worldc::sim {

/// A behaviour as it was written, before its references are resolved.
struct AuthoredBehaviour {
  EntityIndex owner;
  Behaviour behaviour;
  Place place;
};

/// Reads the `sim:` children of an entity's element. What the schema refuses in them has already
/// been reported.
void readBehaviours(const Source& source, const xml::Element& entity, EntityIndex owner,
                    const ReadContext& context, std::vector<AuthoredBehaviour>& behaviours);

}  // namespace worldc::sim
