#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace worldc::cli {

/// Throws `Failure` if writing `output` would destroy one of the inputs, or any source.
void guardOutput(const std::string& output, std::span<const std::filesystem::path> inputs = {});

/// Also refuses `-` where that is a terminal. `what` is such as "a world".
void guardBinaryOutput(const std::string& output, std::string_view what);

/// Prints `wrote OUTPUT: ...`, unless the output itself went to standard output.
void announce(std::string_view verb, const std::string& output, std::string_view summary);

}  // namespace worldc::cli
