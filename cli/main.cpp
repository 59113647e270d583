#include <array>
#include <csignal>
#include <exception>
#include <new>

#include "worldc/cli/command.h"
#include "worldc/cli/terminal.h"

#ifdef WORLDC_MIMALLOC
#include <mimalloc.h>
#endif

int main(int argc, char** argv) {
#ifdef WORLDC_MIMALLOC
  // Most of the time of a large compilation would otherwise go to page faults and small blocks.
  mi_option_enable(mi_option_large_os_pages);
#endif
  using namespace worldc::cli;
  // A write past `ulimit -f` then fails like any other, and its temporary file is removed.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const std::array commands{
        NamedCommand{"check", "Find the faults in sources", makeCheckCommand()},
        NamedCommand{"fix", "Repair the faults that have one right answer", makeFixCommand()},
        NamedCommand{"explain", "Tell why a finding matters, with an example",
                     makeExplainCommand()},
        NamedCommand{"build", "Compile a source to a world file", makeBuildCommand()},
        NamedCommand{"diff", "Compare the meaning of two worlds", makeDiffCommand()},
        NamedCommand{"run", "Simulate a world", makeRunCommand()},
        NamedCommand{"dump", "Print all of a world as JSON", makeDumpCommand()},
        NamedCommand{"info", "Sum up a world", makeInfoCommand()},
        NamedCommand{"extract", "List or write out the files in a world", makeExtractCommand()},
        NamedCommand{"export", "Write a world, or a run of it, as glTF", makeExportCommand()},
        NamedCommand{"preview", "Draw a picture of a world", makePreviewCommand()},
        NamedCommand{"completions", "Print a shell's completions", makeCompletionsCommand()},
    };
    return static_cast<int>(dispatch(commands, {argv, static_cast<std::size_t>(argc)}));
  } catch (const std::bad_alloc&) {
    logTrouble("out of memory");
  } catch (const std::exception& exception) {
    logTrouble(exception.what());
  }
  return static_cast<int>(ExitStatus::Trouble);
}
