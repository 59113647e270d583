#pragma once

#include <cstdint>
#include <functional>

namespace worldc {

/// Runs `work` on a stack with room for `levels` levels of recursion through a document, however
/// small the caller's own stack is. Its exceptions pass through.
void runOnDeepStack(std::uint64_t levels, const std::function<void()>& work);

}  // namespace worldc
