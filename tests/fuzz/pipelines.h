#pragma once

// The whole compiler. What `check` passes must build, be stored, read back equal, and be of use.

#include <string_view>

namespace worldc::fuzz {

bool fuzzVeml(std::string_view input);
/// A library, an HTML page or an XHTML page, as its content says.
bool fuzzXml3d(std::string_view input);

}  // namespace worldc::fuzz
