#pragma once

#include <optional>
#include <string>

#include "worldc/cli/source_flags.h"
#include "worldc/compiler/compiler.h"
#include "worldc/format/file/world_file.h"

namespace worldc::cli {

/// Compiles a source and prints its findings on standard error.
Compilation compileAndReport(SourceFile input, const SourceFlags& flags);

struct LoadedWorld {
  World world;
  std::optional<WorldFileSummary> file;  ///< Absent if the world was compiled on the way.
  std::optional<Origins> origins;
};

/// Opens a WORLD argument, which may be a world file or a source, by its content. Nothing if it is
/// a source with errors. Throws `Failure` if it is unreadable or damaged.
std::optional<LoadedWorld> loadWorld(const std::string& argument, const SourceFlags& flags,
                                     Goal goal = Goal::Build);

}  // namespace worldc::cli
