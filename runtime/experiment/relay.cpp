#include "worldc/runtime/experiment/relay.h"

#include <utility>

#include "worldc/format/support/files.h"

namespace worldc::sim {
namespace {

/// About what a conclusion holds, so that tasks with no text cannot run ahead without bound.
constexpr std::size_t kConclusionBytes = 512;

}  // namespace

void OrderedOutput::write(std::uint64_t task, std::string text) {
  hold(task, {.text = std::move(text)});
}

void OrderedOutput::finish(std::uint64_t task, std::function<void()> conclude) {
  hold(task, {.conclude = std::move(conclude)});
}

void OrderedOutput::hold(std::uint64_t task, Held more) {
  std::unique_lock lock(mutex_);
  room_.wait(lock, [&] { return failure_ || task == current_ || heldBytes_ < mostHeldBytes_; });
  if (!failure_) {
    heldBytes_ += more.text.size() + (more.conclude ? kConclusionBytes : 0);
    held_[task].text += more.text;
    held_[task].conclude = std::move(more.conclude);
    try {
      passOn();
    } catch (...) {
      failure_ = std::current_exception();
    }
    room_.notify_all();
  }
  if (failure_) {
    std::rethrow_exception(failure_);
  }
}

void OrderedOutput::passOn() {
  while (!held_.empty() && held_.begin()->first == current_) {
    const Held next = std::move(held_.extract(held_.begin()).mapped());
    heldBytes_ -= next.text.size();
    if (!next.text.empty()) {
      sink_->write(next.text);
    }
    if (next.conclude) {
      heldBytes_ -= kConclusionBytes;
      next.conclude();
      ++current_;
    }
  }
}

}  // namespace worldc::sim
