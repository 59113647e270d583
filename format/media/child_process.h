#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace worldc {

/// Runs `work` in a forked copy of this process, for a library that cannot be trusted with its
/// input. Gives nothing if it throws, crashes, runs for a minute or needs much more than
/// `mostBytes` of memory. `work` must take no lock that another thread may hold.
std::optional<std::string> runInChildProcess(const std::function<std::string()>& work,
                                             std::uint64_t mostBytes);

}  // namespace worldc
