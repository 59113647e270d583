#pragma once

#include <optional>
#include <string_view>

#include "worldc/validator/syntax/js/scopes.h"
#include "worldc/validator/syntax/js/tree.h"

namespace worldc::js {

struct ParseOptions {
  std::size_t maxDepth = 0;  ///< Of brackets.
  unsigned threads = 1;
  /// A text this long is parsed in parts. Tests require the same result either way.
  std::size_t leastBytesToSplit = std::size_t{64} << 10;
};

/// It points into the text and into itself, so it can be moved but not copied.
struct ParsedScript {
  ParsedScript() = default;
  ParsedScript(ParsedScript&&) = default;
  ParsedScript& operator=(ParsedScript&&) = default;

  Tree tree;  ///< It has no nodes if there is an error, but may have the comments before it.
  Scopes scopes;
  std::optional<SyntaxError> error;
};

/// Reads ES2023 as a classic script. The text is UTF-8, and shorter than 4 GiB.
ParsedScript parse(std::string_view text, const ParseOptions& options);

}  // namespace worldc::js
