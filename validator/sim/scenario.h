#pragma once

#include <vector>

#include "worldc/validator/sim/behaviours.h"

namespace worldc::sim {

/// One `<attach>`. Its behaviours have no owner yet.
struct Attachment {
  AuthoredReference to;
  std::vector<AuthoredBehaviour> behaviours;
};

/// Decodes, validates and reads a scenario file, as far as its faults allow.
std::vector<Attachment> readScenario(Source& source, const ReadContext& context);

}  // namespace worldc::sim
