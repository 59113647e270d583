#pragma once

#include <string_view>

#include "worldc/validator/syntax/js/concrete_tree.h"
#include "worldc/validator/syntax/js/tree.h"

namespace worldc::js {

/// Works out the likely cause of the error that `ConcreteTree::parseToFirstError` stopped at.
/// Adds the comments before it, which may suppress it.
SyntaxError explainUnexpectedToken(std::string_view text, const ConcreteTree& tree,
                                   std::size_t maxDepth, std::vector<Span>& comments);

/// For `import` or `export`.
SyntaxError moduleSyntaxError(Span span, std::string_view what);

}  // namespace worldc::js
