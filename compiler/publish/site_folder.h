#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "worldc/compiler/publish/publish.h"

namespace worldc::publish {

using InputTest = std::function<bool(const std::filesystem::path&)>;

/// Writes the VEML to `output` and the files beside it, and removes those that only an earlier
/// export needed. A comment in the VEML lists the files that are the export's own.
///
/// Throws `Failure`, before it changes anything, rather than replace an input or anything else that
/// is not an export's own. Gives warnings, fit to print.
std::vector<std::string> writeSite(const Site& site, const std::filesystem::path& output,
                                   const InputTest& isInput);

}  // namespace worldc::publish
