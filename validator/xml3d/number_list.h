#pragma once

// Scans the text of a value element as xml3d.js does: a number is any run of the characters that
// numbers have, and every other character parts two of them.

#include <cstddef>
#include <string_view>

#include "worldc/format/model/library.h"

namespace worldc::xml3d {

struct NumberList {
  Array values;
  std::string_view firstOddWord;  ///< One that is not read as its author will have meant it.
  std::size_t oddWords = 0;
  bool dropsNumbers = false;  ///< A word such as `NaN` stood for a number, and gave none.
};

/// `type` is a float, int or bool type.
NumberList scanNumberList(std::string_view text, FieldType type);

}  // namespace worldc::xml3d
