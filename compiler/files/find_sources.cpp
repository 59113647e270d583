#include "worldc/compiler/files/find_sources.h"

#include <algorithm>

#include "worldc/format/model/record.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

namespace fs = std::filesystem;

void collectSources(FileSystem& files, const fs::path& folder, const PathTest& excluded,
                    std::vector<fs::path>& sources) {
  for (const auto& [name, type] : files.list(folder)) {
    const bool wanted =
        type == FileType::Folder || (type == FileType::Regular && hasSourceSuffix(name));
    if (!wanted || name.starts_with('.') || name == "node_modules") {
      continue;
    }
    fs::path path = folder / name;
    if (excluded && excluded(path)) {
      continue;
    }
    if (type == FileType::Folder) {
      collectSources(files, path, excluded, sources);
    } else {
      sources.push_back(path.native().starts_with("./") ? fs::path(path.native().substr(2))
                                                        : std::move(path));
    }
  }
}

}  // namespace

std::vector<fs::path> findSources(FileSystem& files, const fs::path& folder,
                                  const PathTest& excluded) {
  std::vector<fs::path> sources;
  collectSources(files, folder, excluded, sources);
  return sources;
}

bool hasCommonSuffix(const fs::path& file) {
  return std::ranges::count(words(".xml", ".xhtml", ".html", ".htm"),
                            lowerCase(file.extension().native())) != 0;
}

bool hasSourceSuffix(const fs::path& file) {
  return equalIgnoringCase(file.extension().native(), ".veml") || hasCommonSuffix(file);
}

}  // namespace worldc
