#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <string>

namespace worldc {
class Sink;
}

namespace worldc::sim {

/// Puts the output of tasks that run in parallel into their order, in bounded memory. The earliest
/// unfinished task writes straight through. The others are held, and wait if too much is.
///
/// Tasks are numbered from 0 and must be started in order. If one's output cannot be written or its
/// `conclude` throws, nothing later is output, and every later call throws the same exception.
class OrderedOutput {
 public:
  /// `sink` may be null if no task has text.
  OrderedOutput(Sink* sink, std::size_t mostHeldBytes)
      : sink_(sink), mostHeldBytes_(mostHeldBytes) {}

  void write(std::uint64_t task, std::string text);
  /// `conclude` is called after all of the task's text is written, never beside another.
  void finish(std::uint64_t task, std::function<void()> conclude);

 private:
  struct Held {
    std::string text;
    std::function<void()> conclude;  ///< Empty until the task is finished.
  };

  void hold(std::uint64_t task, Held more);
  void passOn();

  Sink* sink_;
  std::size_t mostHeldBytes_;

  std::mutex mutex_;
  std::condition_variable room_;
  std::map<std::uint64_t, Held> held_;
  std::size_t heldBytes_ = 0;
  std::uint64_t current_ = 0;
  std::exception_ptr failure_;
};
using Relay = OrderedOutput;  ///< Its name in release 0.1.

}  // namespace worldc::sim
