#pragma once

#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "worldc/compiler/files/file_system.h"
#include "worldc/compiler/files/glob.h"
#include "worldc/compiler/options.h"

namespace worldc {

inline constexpr std::string_view kConfigName = "worldc.toml";

/// A key that stands for a flag of a whole command, rather than for a setting of each source.
struct FlagDefault {
  std::string_view command;  ///< Empty for every command that has the flag.
  std::string flag;
  std::optional<std::string> value;  ///< Absent if the flag takes none.
  std::string place;                 ///< `worldc.toml:3:9`
};

/// What a `worldc.toml` says.
struct Config {
  std::filesystem::path file;  ///< Its folder is absolute, with links resolved.
  Policy policy;
  std::vector<Glob> excluded;
  std::vector<UrlMapping> mappings;
  Budget budget;
  bool embed = false;
  std::vector<FilePattern> embedAlso;
  std::vector<std::string> scriptGlobals;
  std::filesystem::path baseline;  ///< Empty if there is none.
  std::vector<FlagDefault> flagDefaults;

  /// Throws `Failure`, with the line, at the first thing that is wrong in the file.
  static Config read(std::shared_ptr<FileSystem> files, const std::filesystem::path& file);

  /// `path` is absolute, with the links of its folder resolved.
  bool excludes(const std::filesystem::path& path) const;

  /// What the flags set, and for the rest what this sets.
  CompileOptions beneath(CompileOptions flags) const;
};

}  // namespace worldc
