#include "worldc/cli/interrupts.h"

#include <atomic>
#include <csignal>
#include <string_view>

#include <unistd.h>

#include "worldc/cli/command.h"
#include "worldc/format/support/temporary_file.h"

namespace worldc::cli {
namespace {

std::atomic<bool> defersInterrupts = false;
std::atomic<int> pendingSignal = 0;

/// The parent must see the signal as the cause, or a shell would go on with its script.
void endBySignal(int signal) {
  sigset_t blocked;
  sigfillset(&blocked);
  ::pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
  TemporaryFile::removeAll();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  sigdelset(&blocked, signal);
  ::pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
}

void requestStop(int signal) {
  constexpr unsigned kSecondsToSave = 10;
  if (!defersInterrupts) {
    endBySignal(signal);
  } else if (pendingSignal.exchange(signal) == 0) {  // timeout(1) sends its signal twice.
    ::alarm(kSecondsToSave);
  }
}

void stopWaiting(int signal) { endBySignal(pendingSignal != 0 ? pendingSignal.load() : signal); }

/// Large sources are mapped into memory, where one that is cut short can no longer be read.
void reportShrunkFile(int /*signal*/) {
  constexpr std::string_view kMessage =
      "worldc: error: a file was cut short while it was being read\n";
  [[maybe_unused]] const auto written = ::write(STDERR_FILENO, kMessage.data(), kMessage.size());
  TemporaryFile::removeAll();
  ::_exit(static_cast<int>(ExitStatus::Fatal));
}

void handleUnlessIgnored(int signal, void (*handler)(int)) {
  struct sigaction action {};
  if (::sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) {
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigfillset(&action.sa_mask);
    ::sigaction(signal, &action, nullptr);
  }
}

}  // namespace

void handleInterrupts() {
  // A write past `ulimit -f` then fails like any other.
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGXCPU}) {
    handleUnlessIgnored(signal, requestStop);
  }
  for (const int signal : {SIGQUIT, SIGPIPE, SIGUSR1, SIGUSR2}) {
    handleUnlessIgnored(signal, endBySignal);
  }
  handleUnlessIgnored(SIGALRM, stopWaiting);
  handleUnlessIgnored(SIGBUS, reportShrunkFile);
}

DeferredInterrupt::DeferredInterrupt() { defersInterrupts = true; }

DeferredInterrupt::~DeferredInterrupt() {
  defersInterrupts = false;
  if (pending()) {
    endBySignal(pendingSignal);
  }
}

bool DeferredInterrupt::pending() { return pendingSignal != 0; }

}  // namespace worldc::cli
