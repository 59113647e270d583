#pragma once

#include "worldc/format/limits.h"
#include "worldc/validator/diagnostics/findings.h"

namespace worldc {

/// What reading any source needs. Results are the same for any number of threads.
struct ReadContext {
  Findings& findings;
  Limits limits;
  unsigned threads = 1;
};

}  // namespace worldc
