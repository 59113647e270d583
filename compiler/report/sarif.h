#pragma once

#include <span>
#include <string>

#include "worldc/compiler/report/report.h"

namespace worldc {

/// SARIF 2.1.0, with a rule for each code that occurs. `failures` are what kept files from being
/// checked.
void writeSarifReport(const Report& report, std::span<const std::string> failures, Sink& sink);

}  // namespace worldc
