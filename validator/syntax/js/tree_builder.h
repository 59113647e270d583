#pragma once

#include <cstddef>
#include <optional>

#include "worldc/validator/syntax/js/concrete_tree.h"
#include "worldc/validator/syntax/js/tree.h"

namespace worldc::js {

/// Fills an empty tree from a valid concrete one, whose text starts at `offset` of the script.
/// Stops at a bracket that is nested too deeply, and gives that.
std::optional<Span> buildTree(const ConcreteTree& concrete, std::size_t offset,
                              std::size_t maxDepth, Tree& tree);

}  // namespace worldc::js
