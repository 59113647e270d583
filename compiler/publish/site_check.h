#pragma once

#include <filesystem>
#include <vector>

#include "worldc/compiler/options.h"
#include "worldc/compiler/publish/publish.h"
#include "worldc/validator/diagnostics/diagnostic.h"

namespace worldc::publish {

/// Checks a site as `check --target webverse --strict` would once it lies at `output`, and gives
/// what would fail in WebVerse. Adds comments to its VEML that allow what is done on purpose.
///
/// A fault that the world loads in spite of, such as one in a script, is only a warning, unless
/// `options` have WebVerse as their target.
std::vector<Diagnostic> checkSite(Site& site, const std::filesystem::path& output,
                                  CompileOptions options, unsigned threads);

}  // namespace worldc::publish
