#pragma once

// A quick pass ahead of Xerces. It gives each element its exact place, which Xerces does not, and
// finds what Xerces can be spared: long lists of numbers, and a DOCTYPE.

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "worldc/validator/xml/parse.h"

namespace worldc::xml {

/// A list of numbers that is taken straight from the source.
struct CutList {
  std::size_t element;
  std::string_view attribute;  ///< Empty for the element's text.
  std::string_view numbers;
};

/// It is only right for well-formed text, but is safe to make of any.
struct Outline {
  std::vector<Element> elements;       ///< With name, offset and descendants alone.
  std::vector<CutList> cuts;           ///< In order.
  std::vector<Edit> edits;             ///< The dialect's and the cuts, in order.
  std::optional<std::size_t> tooDeep;  ///< The element at which the outline gave up.
};

Outline outlineOf(std::string_view text, const Dialect& dialect, std::size_t maxDepth);

}  // namespace worldc::xml
