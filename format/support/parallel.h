#pragma once

#include <cstddef>
#include <functional>

namespace worldc {

/// The processors that this process may use; at least 1.
unsigned availableThreads();

/// A thread reserves up to 64 MiB for its stack and heap. Under `ulimit -v`, threads get half.
std::size_t threadsThatFit();

/// Calls `task(0)` to `task(count - 1)` on up to `threads` threads, the caller's among them.
/// If tasks throw, no more are started and the exception of the lowest index is thrown again.
void parallelFor(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& task);

/// Calls `task(first, end)` for each run of `grain` of the indexes below `count`, like
/// `parallelFor`.
void parallelForRanges(std::size_t count, std::size_t grain, unsigned threads,
                       const std::function<void(std::size_t, std::size_t)>& task);

}  // namespace worldc
