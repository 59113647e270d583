#include "worldc/compiler/find_sources.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/model/record.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

namespace fs = std::filesystem;

void collectSources(const fs::path& folder, const PathTest& excluded,
                    std::vector<fs::path>& sources) {
  std::error_code failed;
  std::error_code ignored;
  for (fs::directory_iterator entry(folder, failed), end; !failed && entry != end;
       entry.increment(failed)) {
    const fs::path name = entry->path().filename();
    if (name.native().starts_with('.') || name == "node_modules" || entry->is_symlink(ignored)) {
      continue;
    }
    const bool isFolder = entry->is_directory(ignored);
    const bool wanted = isFolder || (entry->is_regular_file(ignored) && hasSourceSuffix(name));
    if (!wanted || (excluded && excluded(entry->path()))) {
      continue;
    }
    if (isFolder) {
      collectSources(entry->path(), excluded, sources);
    } else {
      sources.push_back(entry->path().native().starts_with("./")
                            ? fs::path(entry->path().native().substr(2))
                            : entry->path());
    }
  }
  if (failed) {
    throw Failure(fmt::format("cannot list '{}': {}", folder.string(), failed.message()));
  }
}

}  // namespace

std::vector<fs::path> findSources(const fs::path& folder, const PathTest& excluded) {
  std::vector<fs::path> sources;
  collectSources(folder, excluded, sources);
  std::sort(sources.begin(), sources.end());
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
