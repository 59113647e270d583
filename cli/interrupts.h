#pragma once

// What happens when a signal ends the process.

namespace worldc::cli {

/// From now on, such a signal removes the temporary files first. Ignored signals stay ignored.
void handleInterrupts();

/// While it lives, a request to stop leaves the command a few seconds to save its work. The
/// process then ends by that signal, in the destructor.
class DeferredInterrupt {
 public:
  DeferredInterrupt();
  DeferredInterrupt(const DeferredInterrupt&) = delete;
  DeferredInterrupt& operator=(const DeferredInterrupt&) = delete;
  ~DeferredInterrupt();

  /// Any thread may call it.
  static bool pending();
};

}  // namespace worldc::cli
