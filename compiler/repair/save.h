#pragma once

#include <filesystem>
#include <string_view>

#include "worldc/format/support/digest.h"

namespace worldc {

/// Gives a source new content, and keeps its owner, mode and hard links. Throws `Failure` if it
/// cannot be written, or if it no longer has the content whose digest is `original`.
void saveRepair(const std::filesystem::path& file, const Digest& original, std::string_view bytes);

}  // namespace worldc
