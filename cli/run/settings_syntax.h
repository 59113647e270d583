#pragma once

// Settings as a command line or a table gives them. Each function throws `Failure` on bad text.

#include <string>
#include <string_view>
#include <utility>

#include "worldc/runtime/experiment/batch.h"

namespace worldc::cli {

/// The parts around the last separator. `form` is such as `KEY=VALUE`.
std::pair<std::string_view, std::string_view> splitAround(std::string_view text,
                                                          std::string_view separator,
                                                          std::string_view form);

sim::Setting parseSetting(std::string_view text);

/// Whether it is of the form `1..4` or `1..4:0.5`.
bool isRange(std::string_view value);

/// `KEY=V1,V2`, where a range stands for all of its values.
sim::Sweep parseSweep(std::string_view text);

/// CSV whose header has keys, and perhaps `seed`.
sim::SettingsTable parseSettingsTable(std::string_view text);

}  // namespace worldc::cli
