#pragma once

#include <span>
#include <string>
#include <vector>

#include "worldc/validator/diagnostics/diagnostic.h"

namespace worldc {

/// What a finding is known by from run to run. It holds no line, since lines move, and no message,
/// since releases reword them.
struct FindingIdentity {
  std::string file;
  std::string code;
  std::string within;  ///< The name of the nearest named element.
  std::string text;    ///< What the caret marks.

  auto operator<=>(const FindingIdentity&) const = default;
};

/// `file` is the name that the finding's file is known by.
FindingIdentity identityOf(const Diagnostic& diagnostic, const std::string& file);

/// One for each finding, all different. Findings of one identity are numbered in order.
std::vector<std::string> fingerprintsOf(std::span<const Diagnostic* const> diagnostics);

}  // namespace worldc
