#pragma once

#include "worldc/format/limits.h"
#include "worldc/validator/diagnostics/findings.h"

namespace worldc {

/// Whether Xerces is spared long lists and twins, and shares a document between threads, and
/// whether models that look alike are resolved once.
enum class Shortcuts : std::uint8_t { Take, Avoid };

/// What reading any source needs. Results are the same whatever the threads and shortcuts.
struct ReadContext {
  Findings& findings;
  Limits limits;
  unsigned threads = 1;
  Shortcuts shortcuts = Shortcuts::Take;
};

}  // namespace worldc
