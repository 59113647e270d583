#pragma once

#include <filesystem>
#include <string>

#include "worldc/compiler/files/file_system.h"

namespace worldc {

/// The text of a `worldc.toml` or a baseline. Throws `Failure` if it cannot be read, is far too
/// large for one, or is UTF-16, of which a parser would only say that it found a strange character.
std::string readSettingsFile(FileSystem& files, const std::filesystem::path& file);

}  // namespace worldc
