#pragma once

#include <span>

#include "worldc/validator/schema/violations.h"
#include "worldc/validator/xml3d/document.h"

namespace worldc::xml3d {

/// Adds what the schema refuses to the faults of the nodes concerned. xml3d.js passes over most
/// of it, so little of it is an error.
void noteStructure(Document& document, std::span<const schema::Violation> violations);

}  // namespace worldc::xml3d
