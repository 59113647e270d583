#pragma once

// The files that a new project starts with.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "worldc/format/model/record.h"

namespace worldc {

enum class CiService : std::uint8_t { Github, Gitlab };
constexpr auto wordsOf(CiService /*tag*/) { return words("github", "gitlab"); }

inline constexpr std::string_view kStarterWorld = "world.veml";
/// Where the CI workflows expect worldc's portable archive.
inline constexpr std::string_view kArchiveInProject = "tools/worldc.tar.gz";

struct StarterFile {
  std::filesystem::path path;
  bool written = false;  ///< If not, something was there already.
};

/// Makes the folder if need be, and replaces nothing. Throws `Failure`.
std::vector<StarterFile> writeStarter(const std::filesystem::path& folder,
                                      std::optional<CiService> ci);

}  // namespace worldc
