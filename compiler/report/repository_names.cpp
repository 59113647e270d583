#include "worldc/compiler/report/repository_names.h"

#include <string>
#include <unordered_map>

namespace worldc {
namespace {

/// Empty if there is none. A submodule counts as a part of the repository that holds it.
std::filesystem::path repositoryAbove(std::filesystem::path folder, FileSystem& files) {
  std::filesystem::path top;
  for (;; folder = folder.parent_path()) {
    const FileType git = files.status(folder / ".git").type;
    if (git == FileType::Folder || git == FileType::Regular) {
      if (!top.empty() && files.status(folder / ".gitmodules").type != FileType::Regular) {
        return top;
      }
      top = folder;
    }
    if (git == FileType::Folder || !folder.has_relative_path()) {
      return top;
    }
  }
}

std::string repositoryNameOf(const std::filesystem::path& file, FileSystem& files) {
  const std::filesystem::path& folder = files.realFolderOf(file);
  if (const std::filesystem::path top = repositoryAbove(folder, files); !top.empty()) {
    return (folder / file.filename()).lexically_relative(top);
  }
  const std::filesystem::path normal = file.lexically_normal();
  if (normal.is_relative()) {
    return normal;
  }
  const std::filesystem::path relative = normal.lexically_relative(files.realPath("."));
  return *relative.begin() == ".." ? normal : relative;
}

}  // namespace

void nameFromRepositoryTop(CheckedSources& checked, FileSystem& files) {
  const std::string standardInput = nameInFindings("-", {});
  std::unordered_map<std::string, std::string> names{{standardInput, standardInput}};
  const auto rename = [&](std::string& file) {
    const auto [known, added] = names.try_emplace(file);
    if (added) {
      known->second = repositoryNameOf(file, files);
    }
    file = known->second;
  };
  for (std::string& file : checked.files) {
    rename(file);
  }
  for (Diagnostic& diagnostic : checked.diagnostics) {
    rename(diagnostic.location.file);
    for (RelatedLocation& related : diagnostic.related) {
      rename(related.location.file);
    }
  }
}

}  // namespace worldc
