#pragma once

// The small parsers, each on its own and, where there is one, against a plain way to the same end.

#include <string_view>

namespace worldc::fuzz {

/// The parser and the shapes give the findings, places and bits that Xerces alone gives.
bool fuzzShapes(std::string_view input);

/// The tree of any page loses no byte, and its spans are true.
bool fuzzHtml(std::string_view input);

/// Terrain grids and XML3D's lists have the bits that the C library reads, word by word.
bool fuzzNumbers(std::string_view input);

/// `compute`, `filter`, `includes`, declarations and style sheets point only into their text.
bool fuzzExpressions(std::string_view input);

}  // namespace worldc::fuzz
