#pragma once

// What a behaviour must obey, whether it comes from a source, a world file or the command line.

#include <optional>
#include <string_view>
#include <vector>

#include "worldc/format/behaviours/attributes.h"
#include "worldc/format/behaviours/outline.h"

namespace worldc::behaviour {

struct ParameterFault {
  std::string_view attribute;
  std::string_view rival;  ///< The other attribute, where two disagree.
  Complaint complaint;
};

std::vector<ParameterFault> parameterFaults(const Behaviour& behaviour);

/// Why `follower` cannot follow or be anchored to `target`, if it cannot.
std::optional<Complaint> targetFault(const Outline& outline, EntityIndex follower,
                                     EntityIndex target);

}  // namespace worldc::behaviour
