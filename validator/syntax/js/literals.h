#pragma once

#include <string_view>
#include <vector>

#include "worldc/validator/syntax/js/tree.h"

namespace worldc::js {

/// What lies between the quotes of a string, or between the substitutions of a template.
std::vector<Span> textSpansOf(const Node& literal);

/// Appends what that part of a literal stands for, with its escapes decoded.
void appendDecoded(std::string_view script, Span part, syntax::DecodedText& decoded);

/// The name in `a.name`, `a["name"]`, `name: 1` or `name() {}`, as it is written. Empty if it is
/// computed.
std::string_view propertyNameOf(const Tree& tree, const Node& node);

}  // namespace worldc::js
