#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <string>
#include <unordered_map>

#include "worldc/compiler/compiler.h"
#include "worldc/compiler/project/config.h"

namespace worldc {

/// What the sources below one `worldc.toml`, or below none, are compiled with.
struct Project {
  Project(std::optional<Config> found, const CompileOptions& flags,
          std::shared_ptr<FileSystem> files)
      : config(std::move(found)),
        compiler(config ? config->beneath(flags) : flags, std::move(files)) {}

  std::optional<Config> config;
  Compiler compiler;
};

/// Throws `Failure` if a link leads out of the root on the way to an input, to its scenario, or to
/// the folder that it is said to live in.
void refuseEscapingLinks(const std::filesystem::path& input, const CompileOptions& flags,
                         FileSystem& files);

/// Finds the project of each source, looking into each folder once. For one thread.
class Projects {
 public:
  Projects(CompileOptions flags, std::shared_ptr<FileSystem> files)
      : flags_(std::move(flags)), files_(std::move(files)) {}

  /// Of the place where the source lives. Throws `Failure` if its `worldc.toml` is faulty.
  Project& of(const std::filesystem::path& source);

  /// Whether the nearest `worldc.toml` above a file or a folder excludes it.
  bool excludes(const std::filesystem::path& path);
  /// Whether a search from the current folder would skip a file, or a folder on the way to it.
  bool excludesPathOrParent(const std::filesystem::path& file);

 private:
  Project& ofFolder(const std::filesystem::path& folder);

  CompileOptions flags_;
  std::shared_ptr<FileSystem> files_;
  std::deque<Project> projects_;
  std::unordered_map<std::string, Project*> byFolder_;
};

}  // namespace worldc
