#include <array>

#include "worldc/cli/command.h"

namespace worldc::cli {

std::span<const NamedCommand> allCommands() {
  static constexpr auto kCommands = std::to_array<NamedCommand>({
      {"check", "Check source files for errors and warnings", makeCheckCommand},
      {"fix", "Apply the fixes that are unambiguous", makeFixCommand},
      {"explain", "Explain a diagnostic code, with an example", makeExplainCommand},
      {"build", "Compile a source to a world file", makeBuildCommand},
      {"diff", "Compare two worlds, ignoring formatting", makeDiffCommand},
      {"run", "Simulate a world", makeRunCommand},
      {"dump", "Print a whole world as JSON", makeDumpCommand},
      {"info", "Print a summary of a world", makeInfoCommand},
      {"extract", "List or extract the files embedded in a world", makeExtractCommand},
      {"export", "Publish a world for WebVerse, or write it as glTF", makeExportCommand},
      {"preview", "Render a world to a PNG image", makePreviewCommand},
      {"terrain", "Export a terrain as images, or import images into it", makeTerrainCommand},
      {"init", "Start a project with a small world", makeInitCommand},
      {"lsp", "Run the language server, for editors", makeLspCommand},
      {"completions", "Print a shell completion script", makeCompletionsCommand},
  });
  return kCommands;
}

}  // namespace worldc::cli
