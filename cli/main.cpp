#include <exception>
#include <new>

#include "worldc/cli/command.h"
#include "worldc/cli/interrupts.h"
#include "worldc/cli/terminal.h"

#ifdef WORLDC_MIMALLOC
#include <mimalloc.h>
#endif

int main(int argc, char** argv) {
#ifdef WORLDC_MIMALLOC
  // Most of the time of a large compilation would otherwise go to page faults and small blocks.
  mi_option_enable(mi_option_large_os_pages);
  mi_option_set(mi_option_eager_commit_delay, 0);
#endif
  using namespace worldc::cli;
  handleInterrupts();
  try {
    return static_cast<int>(dispatch(allCommands(), {argv, static_cast<std::size_t>(argc)}));
  } catch (const std::bad_alloc&) {
    logError("out of memory");
  } catch (const std::exception& exception) {
    logError(exception.what());
  }
  return static_cast<int>(ExitStatus::Fatal);
}
