#pragma once

#include <optional>

#include "worldc/validator/syntax/js/tree.h"

namespace worldc::js {

/// The first thing that the grammar lets pass but ES2023 refuses in a classic script. A top-level
/// `return` is allowed, as WebVerse allows it. Clashes of names are left to `analyzeScopes`.
std::optional<SyntaxError> findEarlyError(const Tree& tree);

}  // namespace worldc::js
