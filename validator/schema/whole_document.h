#pragma once

#include <variant>

#include "worldc/validator/diagnostics/findings.h"
#include "worldc/validator/schema/dialect.h"
#include "worldc/validator/schema/xerces_reader.h"

namespace worldc::schema {

/// The slow way, for a source whose parser could not vouch for it, and for tests to compare with:
/// Xerces reads all of the text, and the tree takes its values wherever the two differ.
/// Gives what is invalid, or why the source is not well-formed.
std::variant<Complaints, Finding> readWholeDocument(Source& source, const Dialect& dialect);

}  // namespace worldc::schema
