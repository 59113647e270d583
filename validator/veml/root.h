#pragma once

#include <optional>
#include <vector>

#include "worldc/validator/veml/version.h"
#include "worldc/validator/xml/parse.h"

namespace worldc::veml {

struct Root {
  Version version;
  std::vector<xml::Edit> edits;  ///< They give an irregular root the declarations that it lacks.
};

/// Chooses the version from the root's start tag, which must be present. Reports why, and gives
/// nothing, if it is not one that can be read.
std::optional<Root> examineRoot(const Source& source, Findings& findings);

}  // namespace worldc::veml
