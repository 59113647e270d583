#pragma once

#include <atomic>
#include <cstddef>
#include <string>
#include <thread>

namespace worldc::cli {

/// While it lives, a terminal shows what is being done and for how long. Short work shows nothing.
/// Nothing else may be logged meanwhile.
class Activity {
 public:
  explicit Activity(std::string doing, std::size_t steps = 0);

  /// Any thread may call it.
  void finishStep() { ++done_; }

 private:
  std::atomic<std::size_t> done_ = 0;
  std::jthread painter_;
};

/// Gives the result of `work`.
template <class Work>
auto whileShowing(std::string doing, Work work) {
  const Activity activity(std::move(doing));
  return work();
}

}  // namespace worldc::cli
