#pragma once

#include <optional>
#include <span>

#include "worldc/validator/read_context.h"
#include "worldc/validator/schema/dialect.h"
#include "worldc/validator/schema/violations.h"
#include "worldc/validator/schema/xerces_reader.h"

namespace worldc::schema {

/// Resolves the names of a parsed source, and settles whether it is well-formed and within the
/// limits. If not, it adds why to `faults` and returns false. If Xerces had to read all of it,
/// `complaints` gets what that found invalid.
bool checkWellFormed(Source& source, const Dialect& dialect, const ReadOptions& options,
                     Faults& faults, std::optional<Complaints>& complaints);

/// Validates each of `roots` with all that it holds, by `complaints` or else shape by shape.
/// Elements lose the text that the schema does not allow, and gain its defaults.
Validation validate(syntax::Tree& tree, std::span<const syntax::Element* const> roots,
                    const Dialect& dialect, const std::optional<Complaints>& complaints,
                    unsigned threads);

/// Both steps, for a file that is one document.
std::optional<Validation> validateDocument(Source& source, const Dialect& dialect,
                                           const ReadOptions& options, Faults& faults);

}  // namespace worldc::schema
