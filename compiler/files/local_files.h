#pragma once

// What a world takes from the files that it refers to. Those that are unavailable are skipped
// here: they have been reported where the source names them.

#include <filesystem>
#include <map>
#include <span>
#include <string>

#include "worldc/compiler/files/resources.h"
#include "worldc/format/model/world.h"

namespace worldc {

/// By their names in a world.
using LocalFiles = std::map<std::string, std::filesystem::path>;

/// Those that its models name included. An XML3D library that was baked in is not among them.
LocalFiles localFilesOf(const World& world, std::span<const std::string> furtherUrls,
                        const ResourceLocator& locator);

/// Gives each glTF model's extent and triangles to the entities that use it.
void measureModels(World& world, const ResourceLocator& locator);

std::uint64_t bytesIn(const LocalFiles& files, FileSystem& fileSystem);

/// Keeps those that the world has already. Throws `Failure` if one cannot be read.
void embedFiles(World& world, const LocalFiles& files, FileSystem& fileSystem,
                const Limits& limits);

}  // namespace worldc
