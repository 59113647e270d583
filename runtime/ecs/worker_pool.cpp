#include "worldc/runtime/ecs/worker_pool.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "worldc/format/support/parallel.h"

namespace worldc::sim {

class WorkerPool::Workers {
 public:
  explicit Workers(std::size_t count) {
    try {
      while (threads_.size() < count) {
        threads_.emplace_back([this] { serve(); });
      }
    } catch (const std::system_error&) {
      // The system grants no more threads; fewer give the same result.
    }
  }

  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  ~Workers() {
    unclaimed_ = kStop;
    unclaimed_.notify_all();
  }

  void run(std::size_t count, const std::function<void(std::size_t)>& task) {
    task_ = &task;
    count_ = static_cast<int>(count);
    unfinished_ = count_;
    unclaimed_ = count_;
    unclaimed_.notify_all();
    work();
    while (unfinished_ > 0) {
      std::this_thread::yield();
    }
    if (failure_) {
      std::rethrow_exception(std::exchange(failure_, nullptr));
    }
  }

 private:
  static constexpr int kStop = -1;

  void work() {
    for (int left = unclaimed_; left > 0;) {
      if (!unclaimed_.compare_exchange_weak(left, left - 1)) {
        continue;
      }
      try {
        (*task_)(static_cast<std::size_t>(count_ - left));
      } catch (...) {
        const std::lock_guard lock(failureMutex_);
        failure_ = std::current_exception();
      }
      --unfinished_;
      left = unclaimed_;
    }
  }

  /// Waking takes longer than a loop does, so a worker sleeps only if the next is long in coming.
  void serve() {
    using SteadyClock = std::chrono::steady_clock;
    constexpr std::chrono::microseconds kPatience(500);
    while (unclaimed_ != kStop) {
      work();
      for (const auto deadline = SteadyClock::now() + kPatience; unclaimed_ == 0;) {
        SteadyClock::now() < deadline ? std::this_thread::yield() : unclaimed_.wait(0);
      }
    }
  }

  const std::function<void(std::size_t)>* task_ = nullptr;
  int count_ = 0;
  std::atomic<int> unclaimed_ = 0;
  std::atomic<int> unfinished_ = 0;
  std::mutex failureMutex_;
  std::exception_ptr failure_;
  std::vector<std::jthread> threads_;
};

WorkerPool::WorkerPool() = default;
WorkerPool::~WorkerPool() = default;

void WorkerPool::setThreads(unsigned count) {
  // A thread that waits for a processor would hold up all the others.
  threads_ = std::clamp(count, 1U, availableThreads());
  workers_.reset();
}

void WorkerPool::run(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (threads_ == 1 || count < 2) {
    for (std::size_t index = 0; index < count; ++index) {
      task(index);
    }
    return;
  }
  if (!workers_) {
    workers_ = std::make_unique<Workers>(std::min<std::size_t>(threads_ - 1, threadsThatFit()));
  }
  workers_->run(count, task);
}

}  // namespace worldc::sim
