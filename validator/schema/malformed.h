#pragma once

#include "worldc/validator/diagnostics/findings.h"
#include "worldc/validator/schema/xerces_reader.h"

namespace worldc::schema {

/// Says in our own words, and at its cause, why a source is not well-formed.
Finding explainMalformation(const Source& source, const Malformation& malformation);

}  // namespace worldc::schema
