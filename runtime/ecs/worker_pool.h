#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace worldc::sim {

/// Threads that stay ready between the loops of a tick, which are too short to start any for.
class WorkerPool {
 public:
  WorkerPool();
  ~WorkerPool();

  /// With the caller's own. The others start when there is first work for them.
  void setThreads(unsigned count);
  unsigned threads() const { return threads_; }

  /// Calls `task(0)` to `task(count - 1)`, in any order and on any of the threads. If tasks throw,
  /// one of the exceptions is thrown again.
  void run(std::size_t count, const std::function<void(std::size_t)>& task);

 private:
  class Workers;

  unsigned threads_ = 1;
  std::unique_ptr<Workers> workers_;
};

}  // namespace worldc::sim
