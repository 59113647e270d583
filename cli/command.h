#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/cli/arguments.h"

namespace worldc::cli {

enum class ExitStatus : std::uint8_t {
  Success = 0,  ///< Warnings included.
  Failed = 1,   ///< Errors, differences or a failed expectation.
  Fatal = 2,    ///< Bad usage, an argument that cannot be read or written, or a damaged world.
};

class Command {
 public:
  virtual ~Command() = default;

  virtual void declare(const Arguments& arguments) = 0;
  /// A `Failure` that escapes is printed, and means `ExitStatus::Fatal`.
  virtual ExitStatus run() = 0;
};

struct NamedCommand {
  std::string_view name;
  std::string_view summary;
  std::unique_ptr<Command> (*make)();
};

/// In the order of `--help`.
std::span<const NamedCommand> allCommands();

struct ParameterSyntax {
  std::vector<std::string> names;  ///< With their dashes; none for a positional argument.
  std::string value;               ///< `FILE` or `text|json`; empty for a flag.
  std::string help;
};

struct CommandSyntax {
  std::string name;
  std::string summary;
  std::vector<ParameterSyntax> parameters;
};

/// All that the command declares.
CommandSyntax syntaxOf(const NamedCommand& named);

/// Parses the command line and runs the command that it names. Throws `Failure` on bad usage.
ExitStatus dispatch(std::span<const NamedCommand> commands, std::span<char* const> commandLine);

std::unique_ptr<Command> makeCheckCommand();
std::unique_ptr<Command> makeFixCommand();
std::unique_ptr<Command> makeExplainCommand();
std::unique_ptr<Command> makeCompletionsCommand();
std::unique_ptr<Command> makeBuildCommand();
std::unique_ptr<Command> makeDumpCommand();
std::unique_ptr<Command> makeInfoCommand();
std::unique_ptr<Command> makeExtractCommand();
std::unique_ptr<Command> makeDiffCommand();
std::unique_ptr<Command> makeExportCommand();
std::unique_ptr<Command> makePreviewCommand();
std::unique_ptr<Command> makeRunCommand();
std::unique_ptr<Command> makeTerrainCommand();
std::unique_ptr<Command> makeInitCommand();
std::unique_ptr<Command> makeLspCommand();

}  // namespace worldc::cli
