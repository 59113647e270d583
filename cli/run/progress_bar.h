#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <mutex>

namespace worldc::cli {

/// One line on standard error, which must be a terminal. Short work shows none.
class ProgressBar {
 public:
  explicit ProgressBar(double steps) : steps_(steps) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { erase(); }

  /// Any thread may call these two.
  void advance(std::uint64_t steps);
  /// Takes the bar away while `print` runs.
  void interrupt(const std::function<void()>& print);

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kPause{200};

  void draw();
  void erase() const;

  double steps_;
  Clock::time_point start_ = Clock::now();
  std::atomic<Clock::time_point> nextDraw_{start_ + kPause};
  std::atomic<std::uint64_t> done_ = 0;
  std::mutex mutex_;
  bool shown_ = false;
};

}  // namespace worldc::cli
