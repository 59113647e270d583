#include <csignal>
#include <exception>
#include <new>

#include <unistd.h>

#include "worldc/cli/command.h"
#include "worldc/cli/terminal.h"

#ifdef WORLDC_MIMALLOC
#include <mimalloc.h>
#endif

namespace {

/// Large sources are mapped into memory, where one that is cut short can no longer be read.
void reportShrunkFile(int /*signal*/) {
  constexpr std::string_view kMessage =
      "worldc: error: a file was cut short while it was being read\n";
  [[maybe_unused]] const auto written = ::write(STDERR_FILENO, kMessage.data(), kMessage.size());
  ::_exit(static_cast<int>(worldc::cli::ExitStatus::Fatal));
}

}  // namespace

int main(int argc, char** argv) {
#ifdef WORLDC_MIMALLOC
  // Most of the time of a large compilation would otherwise go to page faults and small blocks.
  mi_option_enable(mi_option_large_os_pages);
  mi_option_set(mi_option_eager_commit_delay, 0);
#endif
  using namespace worldc::cli;
  // A write past `ulimit -f` then fails like any other, and its temporary file is removed.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGBUS, reportShrunkFile);
  try {
    return static_cast<int>(dispatch(allCommands(), {argv, static_cast<std::size_t>(argc)}));
  } catch (const std::bad_alloc&) {
    logError("out of memory");
  } catch (const std::exception& exception) {
    logError(exception.what());
  }
  return static_cast<int>(ExitStatus::Fatal);
}
