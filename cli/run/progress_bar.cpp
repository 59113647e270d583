#include "worldc/cli/run/progress_bar.h"

#include <algorithm>
#include <string>

#include <fmt/core.h>

#include "worldc/cli/terminal.h"

namespace worldc::cli {
namespace {

constexpr std::size_t kBarWidth = 30;

}  // namespace

void ProgressBar::advance(std::uint64_t steps) {
  done_ += steps;
  if (const Clock::time_point now = Clock::now(); now >= nextDraw_.load()) {
    const std::lock_guard lock(mutex_);
    nextDraw_ = now + kPause;
    draw();
  }
}

void ProgressBar::interrupt(const std::function<void()>& print) {
  const std::lock_guard lock(mutex_);
  erase();
  print();
  if (shown_) {
    draw();
  }
}

void ProgressBar::draw() {
  const double fraction = std::min(static_cast<double>(done_) / steps_, 1.0);
  const std::chrono::duration<double> taken = Clock::now() - start_;
  const std::string filled(static_cast<std::size_t>(fraction * kBarWidth), '=');
  log(fmt::format("{}[{:{}}] {:3.0f}%, {:.0f} s left", kEraseLine, filled, kBarWidth,
                  fraction * 100, taken.count() * (1 - fraction) / fraction));
  shown_ = true;
}

void ProgressBar::erase() const {
  if (shown_) {
    log(kEraseLine);
  }
}

}  // namespace worldc::cli
