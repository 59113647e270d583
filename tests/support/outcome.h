#pragma once

#include <string>
#include <vector>

#include <fmt/core.h>

#include "worldc/compiler/compiler.h"

namespace worldc::test {

/// The world's hash or "no world", and then all that each finding holds.
inline std::vector<std::string> outcomeOf(const Compilation& compilation) {
  std::vector<std::string> lines{compilation.world ? contentHash(*compilation.world).hex()
                                                   : "no world"};
  for (const Diagnostic& found : compilation.diagnostics) {
    const Location& at = found.location;
    std::string& line = lines.emplace_back(
        fmt::format("{}:{}-{}:{} {} in '{}': {} ({})", at.line, at.column, at.endLine, at.endColumn,
                    wordFor(found.severity), found.owner, found.message, found.help));
    for (const TextChange& step : found.fix) {
      line += fmt::format(" [{}+{} {}]", step.offset, step.length, step.text);
    }
  }
  return lines;
}

}  // namespace worldc::test
