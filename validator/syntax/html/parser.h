#pragma once

#include <string_view>

#include "worldc/validator/syntax/parse_options.h"
#include "worldc/validator/syntax/tree.h"

namespace worldc::html {

/// Reads any text as a browser does, with its names in lower case, below a root that has no tags.
///
/// Elements open and close where the HTML standard says, but stay in the order of the text: those
/// that a browser would add, such as `<tbody>` or a reopened `<b>`, are left out, and none is moved
/// out of a table or out of misnested formatting.
syntax::Tree parse(std::string_view text, const syntax::ParseOptions& options);

}  // namespace worldc::html
