#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "worldc/compiler/budget.h"
#include "worldc/compiler/files/file_pattern.h"
#include "worldc/format/file/world_file.h"
#include "worldc/format/limits.h"
#include "worldc/validator/diagnostics/policy.h"
#include "worldc/validator/read_context.h"

namespace worldc {

/// A local copy of everything below a remote URL.
struct UrlMapping {
  /// What the files that it supplies may not leave.
  enum class Bounds : std::uint8_t {
    Folder,  ///< Its own folder, wherever that is.
    Root,    ///< The input's root, since a project's files may not widen that.
  };

  std::string prefix;
  std::filesystem::path folder;
  Bounds bounds = Bounds::Folder;
};

struct CompileOptions {
  Policy policy;
  Limits limits;
  std::vector<std::uint64_t Limits::*> limitsGiven;  ///< Those that a project may not change.
  /// No reference may leave it. By default, the nearest folder with `worldc.toml` or `.git`.
  std::optional<std::filesystem::path> root;
  std::vector<UrlMapping> mappings;
  /// Where the input really lives, if it is standard input or a temporary copy.
  std::optional<std::filesystem::path> sourcePath;
  /// A file of behaviours to attach to the world's entities.
  std::optional<std::filesystem::path> scenario;
  bool embed = false;                      ///< Puts every local resource into the world.
  std::vector<FilePattern> embedAlso;      ///< Resources that the source does not name.
  std::vector<std::string> scriptGlobals;  ///< Names that scripts may use without defining them.
  WorldFormat format = kNewestWorldFormat;
  int compressionLevel = kDefaultCompressionLevel;
  Budget budget;
  Shortcuts shortcuts = Shortcuts::Take;
};

}  // namespace worldc
