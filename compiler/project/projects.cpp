#include "worldc/compiler/project/projects.h"

namespace worldc {

void refuseEscapingLinks(const std::filesystem::path& input, const CompileOptions& flags,
                         FileSystem& files) {
  files.refuseEscapingLinks(input, flags.root);
  if (flags.scenario) {
    files.refuseEscapingLinks(*flags.scenario, flags.root);
  }
  if (flags.sourcePath) {
    files.refuseEscapingLinks(flags.sourcePath->parent_path(), flags.root);
  }
}

Project& Projects::of(const std::filesystem::path& source) {
  return ofFolder(files_->realFolderOf(flags_.sourcePath ? *flags_.sourcePath : source));
}

bool Projects::excludes(const std::filesystem::path& path) {
  const std::filesystem::path& folder = files_->realFolderOf(path);
  const std::optional<Config>& config = ofFolder(folder).config;
  return config && config->excludes(folder / path.filename());
}

bool Projects::excludesPathOrParent(const std::filesystem::path& file) {
  std::filesystem::path way;
  for (const std::filesystem::path& step :
       std::filesystem::absolute(file).lexically_normal().lexically_relative(
           std::filesystem::current_path())) {
    way /= step;
    if (step != ".." && excludes(way)) {
      return true;
    }
  }
  return false;
}

Project& Projects::ofFolder(const std::filesystem::path& folder) {
  Project*& project = byFolder_[folder.native()];
  if (project) {
    return *project;
  }
  const std::filesystem::path file = folder / kConfigName;
  if (files_->realPath(file) != file) {
    // Settings above --root are read too, and are then held to their own folder.
    const bool inRoot =
        flags_.root && *folder.lexically_relative(files_->realPath(*flags_.root)).begin() != "..";
    files_->refuseEscapingLinks(file, inRoot ? flags_.root : std::nullopt);
  }
  if (files_->status(file).type == FileType::Regular) {
    project = &projects_.emplace_back(Config::read(files_, file), flags_, files_);
  } else if (folder.has_relative_path()) {
    project = &ofFolder(folder.parent_path());
  } else {
    project = &projects_.emplace_back(std::nullopt, flags_, files_);
  }
  return *project;
}

}  // namespace worldc
