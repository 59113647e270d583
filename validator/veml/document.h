#pragma once

#include <optional>

#include "worldc/validator/read_context.h"
#include "worldc/validator/schema/violations.h"
#include "worldc/validator/syntax/parse_options.h"
#include "worldc/validator/veml/version.h"

namespace worldc::veml {

/// A well-formed VEML file of any version, and what its schema says of it.
struct Document {
  const Source& source;
  Version version;
  schema::Validation validation;
};

syntax::ParseOptions parseOptions(const Limits& limits);

/// Validates a parsed source. `faults` gets those of its root and of the XML's form; for the
/// schema's, see `reportStructure`. Gives nothing if the source cannot be read at all.
std::optional<Document> readDocument(Source& source, const ReadOptions& options, Faults& faults);

}  // namespace worldc::veml
