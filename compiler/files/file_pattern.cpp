#include "worldc/compiler/files/file_pattern.h"

#include "worldc/compiler/files/file_system.h"
#include "worldc/format/support/failure.h"

namespace worldc {
namespace {

/// Of the folders that come before the first wildcard, and before the last name.
std::size_t lengthOfPlainFolders(std::string_view pattern) {
  return pattern.substr(0, std::min(pattern.find_first_of("*?["), pattern.size() - 1)).rfind('/') +
         1;
}

/// Its leading slash keeps the rest from matching at any depth.
Glob globBelowPlainFolders(std::string_view pattern) {
  const std::size_t length = lengthOfPlainFolders(pattern);
  if (pattern.empty()) {
    throw Failure("the pattern is empty");
  }
  return Glob(pattern.substr(length == 0 ? 0 : length - 1));
}

}  // namespace

FilePattern::FilePattern(std::string text, const std::filesystem::path& folder)
    : text_(std::move(text)),
      folder_(folder / text_.substr(0, lengthOfPlainFolders(text_))),
      glob_(globBelowPlainFolders(text_)) {}

std::filesystem::path FilePattern::folderFor(FileSystem& files,
                                             const std::filesystem::path& worldFolder) const {
  const bool isNearWorld = files.status(worldFolder / folder_).type == FileType::Folder;
  return ((isNearWorld ? worldFolder : files.realPath(".")) / folder_).lexically_normal();
}

std::vector<std::filesystem::path> FilePattern::match(
    FileSystem& files, const std::filesystem::path& worldFolder) const {
  const std::filesystem::path top = folderFor(files, worldFolder);
  std::vector<std::filesystem::path> matches;
  std::vector<std::filesystem::path> folders(files.status(top).type == FileType::Folder ? 1 : 0);
  for (std::size_t i = 0; i < folders.size(); ++i) {
    for (const auto& [name, type] : files.list(top / folders[i])) {
      const std::filesystem::path path = folders[i] / name;
      if (name.starts_with('.') || name == "node_modules" || name.ends_with(".world")) {
        continue;
      }
      if (type == FileType::Folder) {
        folders.push_back(path);
      } else if (glob_.covers(path) && files.status(top / path).type == FileType::Regular) {
        matches.push_back(top / path);
      }
    }
  }
  return matches;
}

}  // namespace worldc
