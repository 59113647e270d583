#include "worldc/cli/activity.h"

#include <chrono>
#include <condition_variable>

#include <fmt/core.h>

#include "worldc/cli/terminal.h"

namespace worldc::cli {

Activity::Activity(std::string doing, std::size_t steps) {
  if (!isTerminal(Stream::Error)) {
    return;
  }
  painter_ = std::jthread([this, doing = std::move(doing), steps](const std::stop_token& stop) {
    constexpr std::chrono::duration<double> kPause{0.5};
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleeper;
    int pauses = 0;
    while (!sleeper.wait_for(lock, stop, kPause, [&] { return stop.stop_requested(); })) {
      const std::string count = steps > 1 ? fmt::format(" {} of {},", done_.load(), steps) : "";
      log(fmt::format("{}{}:{} {:.1f} s", kEraseLine, doing, count, ++pauses * kPause.count()));
    }
    log(pauses > 0 ? kEraseLine : "");
  });
}

}  // namespace worldc::cli
