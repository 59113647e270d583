#pragma once

#include <filesystem>
#include <vector>

namespace worldc {

/// The sources of worlds in a folder and below it, in order of their paths. Hidden entries,
/// `node_modules` and links to folders are passed over. Throws `Failure` if a folder cannot be
/// listed.
std::vector<std::filesystem::path> findSources(const std::filesystem::path& folder);

}  // namespace worldc
