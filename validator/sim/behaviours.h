#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "worldc/format/model/behaviours.h"
#include "worldc/validator/read_context.h"
#include "worldc/validator/syntax/tree.h"

namespace worldc::sim {

struct AuthoredReference {
  std::string_view attribute;
  std::string text;
  Place place;
};

/// A behaviour as it was written, before its references are resolved.
struct AuthoredBehaviour {
  EntityIndex owner;
  Behaviour behaviour;
  Place place;
  std::vector<AuthoredReference> references;
};

/// Reads the `sim:` children of an entity's element, and checks their parameters. What the schema
/// refuses in them has already been reported.
void readBehaviours(const Source& source, const syntax::Element& entity, EntityIndex owner,
                    const ReadContext& context, std::vector<AuthoredBehaviour>& behaviours);

}  // namespace worldc::sim
