#pragma once

// The files of the checkout that fuzzing starts from.

#include <filesystem>
#include <initializer_list>

#include "worldc/format/model/world.h"
#include "worldc/tests/fuzz/target.h"

namespace worldc::fuzz {

inline std::filesystem::path fuzzFolder() { return WORLDC_SOURCE_DIR "/tests/fuzz"; }
inline std::filesystem::path samplesFolder() { return WORLDC_SOURCE_DIR "/samples"; }

/// In order; none if there is no such folder.
std::vector<std::filesystem::path> filesBelow(const std::filesystem::path& folder);
std::string contentOf(const std::filesystem::path& file);

Inputs samplesEndingIn(std::initializer_list<std::string_view> endings);
/// With its files embedded.
World compiledSample(const std::filesystem::path& sample);

}  // namespace worldc::fuzz
