#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "worldc/cli/arguments.h"
#include "worldc/cli/terminal.h"
#include "worldc/compiler/files/file_system.h"
#include "worldc/compiler/options.h"
#include "worldc/format/support/parallel.h"

namespace worldc::cli {

/// The flags of every command that reads a source.
struct SourceFlags {
  CompileOptions options;
  std::shared_ptr<FileSystem> files = std::make_shared<FileSystem>();  ///< For the whole run.
  unsigned jobs = availableThreads();
  ColorChoice color = ColorChoice::Auto;
  std::optional<std::uint64_t> maxFindings;

  void declare(const Arguments& arguments);
  /// Makes `missing-resource` a warning, unless the flags give it a level.
  void tolerateMissingFiles();
};

}  // namespace worldc::cli
