#include "worldc/cli/activity.h"

#include <chrono>
#include <condition_variable>
#include <system_error>

#include <fmt/core.h>

#include "worldc/cli/terminal.h"
#include "worldc/format/support/parallel.h"

namespace worldc::cli {

namespace {

void paintUntil(const std::stop_token& stop, const std::string& doing,
                const std::atomic<std::size_t>& done, std::size_t steps) {
  constexpr std::chrono::duration<double> kPause{0.5};
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any sleeper;
  int pauses = 0;
  while (!sleeper.wait_for(lock, stop, kPause, [&] { return stop.stop_requested(); })) {
    const std::string count = steps > 1 ? fmt::format(" {} of {},", done.load(), steps) : "";
    log(fmt::format("{}{}:{} {:.1f} s", kEraseLine, doing, count, ++pauses * kPause.count()));
  }
  log(pauses > 0 ? kEraseLine : "");
}

}  // namespace

// Where there is no thread or memory to spare, the work goes on unseen.
Activity::Activity(std::string doing, std::size_t steps) {
  if (!isTerminal(Stream::Error) || threadsThatFit() < 2) {
    return;
  }
  try {
    painter_ = std::jthread([this, doing = std::move(doing), steps](const std::stop_token& stop) {
      try {
        paintUntil(stop, doing, done_, steps);
      } catch (const std::bad_alloc&) {
        log(kEraseLine);
      }
    });
  } catch (const std::system_error&) {
    painter_ = {};
  }
}

}  // namespace worldc::cli
