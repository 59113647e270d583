#pragma once

#include <cstdint>

#include "worldc/format/limits.h"
#include "worldc/validator/diagnostics/findings.h"

namespace worldc {

/// Whether work that would repeat is done once: Xerces validates each shape rather than the whole
/// document, and a model shares its asset's results. Tests compare the two ways.
enum class Shortcuts : std::uint8_t { Take, Avoid };

/// Results are the same whatever the threads and shortcuts.
struct ReadOptions {
  Limits limits;
  unsigned threads = 1;
  Shortcuts shortcuts = Shortcuts::Take;
};

struct ReadContext : ReadOptions {
  explicit ReadContext(Findings& sink, const ReadOptions& options = {})
      : ReadOptions(options), findings(sink) {}

  Findings& findings;
};

}  // namespace worldc
