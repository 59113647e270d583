#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace worldc::cli {

/// The rule that `gcc -MD -MP` would write. Files below the current folder are named from there.
/// Throws `Failure` for a name with a line end, which no such file can hold.
std::string depfileOf(const std::string& output, std::span<const std::filesystem::path> inputs);

}  // namespace worldc::cli
