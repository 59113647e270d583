#pragma once

#include <optional>
#include <vector>

#include "worldc/format/model/world.h"
#include "worldc/validator/read_context.h"
#include "worldc/validator/sim/behaviours.h"
#include "worldc/validator/url.h"
#include "worldc/validator/veml/version.h"
#include "worldc/validator/xml/tree.h"

namespace worldc::veml {

/// What one VEML file says, in any version. All that needs another file or the whole hierarchy is
/// left to the compiler: the world's entities have neither derived ids nor behaviours yet.
struct Document {
  World world;
  std::vector<ResourceUse> resources;
  std::vector<sim::AuthoredBehaviour> behaviours;
};

struct ParsedDocument {
  Version version;
  xml::Tree tree;
};

/// The first step of `readDocument`, which judges only the root and the XML's form.
std::optional<ParsedDocument> parseDocument(const Source& source, const ReadContext& context);

/// Validates and reads a decoded source, reporting every fault that it can tell apart. Gives
/// nothing only if the source cannot be read at all; a faulty document is read as far as it goes.
std::optional<Document> readDocument(const Source& source, const ReadContext& context);

}  // namespace worldc::veml
