#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "worldc/format/model/world.h"

namespace worldc {

/// Where a file goes below the target folder. Each `..` becomes `_up`, a remote URL goes below
/// `_remote`, and `.git` becomes `_git`, so that no name leads out of it or plants a hook.
std::filesystem::path extractedPathOf(std::string_view name);

/// Throws `Failure` if two files would land on one path, if a link or anything else is in the way,
/// or if the world is damaged.
void checkExtraction(std::span<const EmbeddedFile> files, const std::filesystem::path& folder);

/// Checks all that before it writes anything.
void extractFiles(std::span<const EmbeddedFile> files, const std::filesystem::path& folder);

}  // namespace worldc
