#include "worldc/cli/project_defaults.h"

#include "worldc/compiler/project/projects.h"
#include "worldc/format/support/failure.h"

namespace worldc::cli {

std::vector<FlagDefault> flagDefaultsNear(std::span<const std::string> arguments) try {
  const auto files = std::make_shared<FileSystem>();
  std::filesystem::path near = kConfigName;
  for (const std::string& argument : arguments) {
    const std::filesystem::path path = SourceFile::named(argument, Goal::Build, files).file;
    if (const FileType type = files->status(path).type;
        type == FileType::Regular || type == FileType::Folder) {
      near = type == FileType::Folder ? path / kConfigName : path;
      break;
    }
  }
  files->refuseEscapingLinks(near, std::nullopt);
  return Projects({}, files).of(near).config.value_or(Config()).flagDefaults;
} catch (const Failure&) {
  return {};
}

}  // namespace worldc::cli
