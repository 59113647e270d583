#pragma once

#include <filesystem>
#include <vector>

#include "worldc/validator/source.h"

namespace worldc {

/// Respells the URL at a place, which leads to `named`, so that it leads to `actual`. The two paths
/// differ only in letter case. Empty if the difference is not in what is written there.
std::vector<Replacement> matchLetterCase(const Place& url, const std::filesystem::path& named,
                                         const std::filesystem::path& actual);

}  // namespace worldc
