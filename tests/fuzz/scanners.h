#pragma once

// The small parsers, each on its own and, where there is one, against a plain way to the same end.

#include <string_view>

namespace worldc::fuzz {

/// Cutting number lists and twins out of a document changes neither its tree nor its faults.
/// In the input, `~` stands for enough numbers to be cut.
bool fuzzCutter(std::string_view input);

/// Terrain grids and XML3D's lists have the bits that the C library reads, word by word.
bool fuzzNumbers(std::string_view input);

/// `compute`, `filter`, `includes`, declarations and style sheets point only into their text.
bool fuzzExpressions(std::string_view input);

}  // namespace worldc::fuzz
