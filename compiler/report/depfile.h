#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace worldc {

/// The rule that `gcc -MD -MP` would write. If the source was named by a relative path, so are
/// the files below the current folder. Throws `Failure` for a name that cannot be escaped.
std::string depfileOf(const std::string& output, const std::filesystem::path& source,
                      std::span<const std::filesystem::path> inputs);

}  // namespace worldc
