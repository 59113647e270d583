#pragma once

#include <optional>

#include "worldc/validator/diagnostics/findings.h"
#include "worldc/validator/veml/version.h"

namespace worldc::veml {

struct Root {
  Version version;
  bool bare = false;  ///< It has no namespace.
};

/// For a root without a namespace. A file with any of the old type names is taken for the last
/// version that had them.
Version inferVersion(const syntax::Tree& tree);

/// Chooses the version from the root's start tag. Adds why to `faults`, and gives
/// nothing, if it is not one that can be read.
std::optional<Root> examineRoot(const Source& source, Faults& faults);

}  // namespace worldc::veml
