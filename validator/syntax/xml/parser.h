#pragma once

#include <string_view>

#include "worldc/validator/syntax/parse_options.h"
#include "worldc/validator/syntax/tree.h"

namespace worldc::xml {

/// Reads XML 1.0 with namespaces, skipping a DOCTYPE. It is safe on any UTF-8 or other bytes, and
/// a NUL must follow them. It never says why a text is faulty: see `syntax::Form`.
syntax::Tree parse(std::string_view text, const syntax::ParseOptions& options);

}  // namespace worldc::xml
