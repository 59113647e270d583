#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/compiler/files/glob.h"

namespace worldc {

class FileSystem;

/// Further files for a world, as `--embed-also` names them: a `Glob` that may start with `../`.
class FilePattern {
 public:
  /// Without `folder`, it starts at the world's. Throws `Failure` if it could match nothing.
  explicit FilePattern(std::string text, const std::filesystem::path& folder = {});

  const std::string& text() const { return text_; }

  /// The folder that holds all that it can match. If the world's folder has no such one, it is
  /// looked for in the working folder, where a shell would complete it.
  std::filesystem::path folderFor(FileSystem& files,
                                  const std::filesystem::path& worldFolder) const;

  /// In order. Leaves out hidden files and compiled worlds, and follows no link to a folder.
  std::vector<std::filesystem::path> match(FileSystem& files,
                                           const std::filesystem::path& worldFolder) const;

 private:
  std::string text_;
  std::filesystem::path folder_;
  Glob glob_;  ///< Below that folder.
};

}  // namespace worldc
