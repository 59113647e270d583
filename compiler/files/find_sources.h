#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "worldc/compiler/files/file_system.h"

namespace worldc {

using PathTest = std::function<bool(const std::filesystem::path&)>;

/// The files in a folder and below it whose names are those of sources, in order of their paths.
/// Hidden entries and `node_modules` are skipped, and so are links, which could lead out of
/// the root, and the sources and folders that are `excluded`. Throws `Failure` if a folder cannot
/// be listed.
std::vector<std::filesystem::path> findSources(FileSystem& files,
                                               const std::filesystem::path& folder,
                                               const PathTest& excluded = {});

/// Whether the name is one that a source has: `.veml`, `.xml`, `.xhtml`, `.html` or `.htm`.
bool hasSourceSuffix(const std::filesystem::path& file);

/// Whether files that have nothing to do with worlds have such a name too.
bool hasCommonSuffix(const std::filesystem::path& file);

}  // namespace worldc
