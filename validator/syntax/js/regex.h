#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace worldc::js {

/// What is wrong with the flags, groups, quantifiers or ranges of a literal such as `/a+/g`.
/// Escapes are not judged.
std::optional<std::string> findRegexFault(std::string_view literal);

}  // namespace worldc::js
