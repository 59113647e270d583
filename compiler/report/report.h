#pragma once

// Prints findings, for people and for programs.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "worldc/compiler/report/text_style.h"
#include "worldc/format/support/files.h"
#include "worldc/validator/diagnostics/diagnostic.h"

namespace worldc {

struct Report {
  std::span<const Diagnostic> diagnostics;
  std::uint64_t files = 1;
  std::uint64_t unreadableFiles = 0;
  /// Prints no more findings than this, errors first. Counts and verdict cover all of them.
  std::optional<std::uint64_t> mostShown;
  std::uint64_t inBaseline = 0;  ///< Further findings, which count for nothing.

  unsigned threads = 1;

  std::vector<const Diagnostic*> shown() const;
  std::uint64_t count(Severity severity) const;
  bool valid() const { return count(Severity::Error) == 0 && unreadableFiles == 0; }
};

/// `file:line:column`. This and the next are fit for any line of any log.
std::string positionOf(const Location& location);
/// The message, and then the help.
std::string fullMessage(const Diagnostic& diagnostic);

/// The finding with its source line and a caret.
std::string renderDiagnostic(const Diagnostic& diagnostic, const Palette& palette);
/// The finding on one line, as compilers print them for editors.
std::string renderConcisely(const Diagnostic& diagnostic, const Palette& palette);

using Renderer = std::string (*)(const Diagnostic&, const Palette&);

void writeFindings(const Report& report, const Palette& palette, Sink& sink,
                   Renderer render = renderDiagnostic);
/// Says how many findings have a fix, if any do.
void writeFixHint(const Report& report, Sink& sink);
void writeVerdict(const Report& report, const Palette& palette, Sink& sink);
void writeJsonReport(const Report& report, Sink& sink);

}  // namespace worldc
