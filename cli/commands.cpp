#include <array>

#include "worldc/cli/command.h"

namespace worldc::cli {

std::span<const NamedCommand> allCommands() {
  static constexpr auto kCommands = std::to_array<NamedCommand>({
      {"check", "Find the faults in sources", makeCheckCommand},
      {"fix", "Repair the faults that have one right answer", makeFixCommand},
      {"explain", "Tell why a finding matters, with an example", makeExplainCommand},
      {"build", "Compile a source to a world file", makeBuildCommand},
      {"diff", "Compare the meaning of two worlds", makeDiffCommand},
      {"run", "Simulate a world", makeRunCommand},
      {"dump", "Print all of a world as JSON", makeDumpCommand},
      {"info", "Sum up a world", makeInfoCommand},
      {"extract", "List or write out the files in a world", makeExtractCommand},
      {"export", "Write a world, or a run of it, as glTF", makeExportCommand},
      {"preview", "Draw a picture of a world", makePreviewCommand},
      {"completions", "Print a shell's completions", makeCompletionsCommand},
  });
  return kCommands;
}

}  // namespace worldc::cli
