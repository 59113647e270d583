#include "worldc/format/support/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include <sched.h>
#include <sys/resource.h>

namespace worldc {

std::size_t threadsThatFit() {
  constexpr rlim_t kAddressSpacePerThread = rlim_t{128} << 20;
  rlimit space{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &space);
  return space.rlim_cur / kAddressSpacePerThread;
}

unsigned availableThreads() {
#ifdef __linux__
  // A container or a batch scheduler often grants fewer processors than the machine has.
  if (cpu_set_t granted; sched_getaffinity(0, sizeof granted, &granted) == 0) {
    return static_cast<unsigned>(CPU_COUNT(&granted));
  }
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

void parallelFor(std::size_t count, unsigned threads,
                 const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  std::mutex failureMutex;
  std::exception_ptr failure;
  std::size_t failedIndex = count;

  const auto work = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        task(index);
      } catch (...) {
        next = count;
        const std::lock_guard lock(failureMutex);
        if (index < failedIndex) {
          failedIndex = index;
          failure = std::current_exception();
        }
      }
    }
  };

  std::vector<std::jthread> workers;
  const std::size_t wanted = std::min<std::size_t>(threads, count);
  while (workers.size() + 1 < wanted && workers.size() + 1 < threadsThatFit()) {
    try {
      workers.emplace_back(work);
    } catch (const std::system_error&) {
      break;  // The system grants no more threads; fewer give the same result.
    }
  }
  work();
  workers.clear();
  if (failure) {
    std::rethrow_exception(failure);
  }
}

void parallelForRanges(std::size_t count, std::size_t grain, unsigned threads,
                       const std::function<void(std::size_t, std::size_t)>& task) {
  parallelFor((count + grain - 1) / grain, threads,
              [&](std::size_t i) { task(i * grain, std::min((i + 1) * grain, count)); });
}

}  // namespace worldc
