#pragma once

#include <optional>
#include <string>

#include "worldc/cli/source_flags.h"
#include "worldc/compiler/compiler.h"
#include "worldc/format/file/world_file.h"

namespace worldc::cli {

/// As far as can be told without reading from a pipe.
bool isWorldFile(FileSystem& files, const std::filesystem::path& file);

/// A snapshot, a hash file or a table. Throws `Failure` if it is unreadable or past the limit.
std::string readRecord(const std::string& file, const SourceFlags& flags);

struct LoadedWorld {
  World world;
  std::optional<WorldFileSummary> file;  ///< Absent if the world was compiled on the way.
  std::optional<Origins> origins;
  std::filesystem::path home;  ///< The file that its relative URLs start from.
  std::vector<std::filesystem::path> inputs;
  std::vector<std::string> furtherUrls;  ///< As `Compilation` has them.
  SourceLines lines;    ///< Empty unless it was requested, and the world was compiled on the way.
  Keyframes keyframes;  ///< Likewise.
};

/// Opens a WORLD argument, which may be a world file or a source, by its content. Nothing if it is
/// a source with errors. Throws `Failure` if it is unreadable or damaged.
std::optional<LoadedWorld> loadWorld(const std::string& argument, const SourceFlags& flags,
                                     Goal goal = Goal::Build,
                                     SideOutput sideOutput = SideOutput::None);

struct Inspection {
  std::optional<LoadedWorld> loaded;
  std::vector<Diagnostic> diagnostics;
  bool recognised = true;  ///< As `Compilation` has it.
};

/// Like `loadWorld`, but it prints nothing, and reads a world file through the file system too.
Inspection inspectQuietly(const std::string& argument, const SourceFlags& flags,
                          const Request& request);

/// Prints them on standard error, with no verdict.
void logFindings(std::span<const Diagnostic> findings, const SourceFlags& flags);

/// The flags, over those settings of a source's project that apply to every command.
CompileOptions optionsForInspecting(const std::filesystem::path& source, const SourceFlags& flags);

/// Throws `Failure` unless the reference, an id, a path or a name, means exactly one entity.
EntityIndex findEntity(const World& world, const std::string& reference);

struct LoadedView {
  std::unique_ptr<WorldView> view;       ///< Null if it is a source with errors.
  std::optional<WorldFileSummary> file;  ///< Absent if the world was compiled on the way.
  /// Only of a world file, whose `inputs` lack the files that it refers to.
  std::optional<std::filesystem::path> home;
  std::vector<std::filesystem::path> inputs;
};

/// Like `loadWorld`, but a world file is read only as far as it is used.
LoadedView loadWorldView(const std::string& argument, const SourceFlags& flags);

/// Compiles a source, or takes a world file as if it had been compiled with these flags.
Compilation compileOrConvert(const std::string& argument, const SourceFlags& flags);

/// Adds the local files that the world refers to, which opening a world file does not read.
void listFilesNearby(const World& world, const std::filesystem::path& home,
                     const SourceFlags& flags, std::vector<std::filesystem::path>& inputs);

/// Adds the files that the world refers to and lacks, as far as they can be found from its home.
void embedFilesNearby(LoadedWorld& loaded, const SourceFlags& flags);

}  // namespace worldc::cli
