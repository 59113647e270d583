#pragma once

#include <span>
#include <string>

#include <fmt/core.h>

#include "worldc/validator/diagnostics/diagnostic.h"

namespace worldc::test {

/// The codes, separated by spaces. A test compares all of them, so a follow-on finding fails it.
inline std::string codesOf(std::span<const Diagnostic> diagnostics) {
  std::string codes;
  for (const Diagnostic& diagnostic : diagnostics) {
    codes += fmt::format("{}{}", codes.empty() ? "" : " ", infoOf(diagnostic.code).name);
  }
  return codes;
}

/// A line for each finding: `4:12 [marked text] message | help`.
inline std::string wordingOf(std::span<const Diagnostic> diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    const Location& at = diagnostic.location;
    text += fmt::format("{}:{} [{}] {} | {}\n", at.line, at.column, at.excerpt.marked,
                        diagnostic.message, diagnostic.help);
  }
  return text;
}

}  // namespace worldc::test
