// The part of `FileSystem` that decides whether a reference may use a file.

#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "worldc/compiler/files/file_system.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

namespace fs = std::filesystem;

std::optional<FileState> confinementViolation(const fs::path& file, const fs::path& root) {
  const auto [rootEnd, below] = std::mismatch(root.begin(), root.end(), file.begin(), file.end());
  if (rootEnd != root.end()) {
    return FileState::OutsideRoot;
  }
  const auto isGit = [](const fs::path& name) { return equalIgnoringCase(name.native(), ".git"); };
  return std::any_of(below, file.end(), isGit) ? std::optional(FileState::InsideGit) : std::nullopt;
}

bool pathExists(FileSystem& files, const fs::path& path) {
  const FileType type = files.status(path).type;
  return type != FileType::Missing && type != FileType::Inaccessible;
}

struct FolderNames {
  std::vector<std::string_view> all;
  std::multimap<std::string, std::string_view> byLowerCase;

  /// The one that `name` is most likely a misspelling of.
  std::optional<std::string_view> nearest(const std::string& name) const {
    constexpr std::size_t kMostEntriesCompared = 200;
    if (const auto [first, end] = byLowerCase.equal_range(lowerCase(name)); first != end) {
      return first->second;
    }
    return all.size() > kMostEntriesCompared ? std::nullopt : nearestWord(name, all);
  }
};

const FolderNames& namesInFolder(FileSystem& files, const fs::path& folder) {
  return files.pathCache<Lazy<FolderNames>>(folder.native()).get([&] {
    try {
      FolderNames names;
      for (const FolderEntry& entry : files.list(folder)) {
        names.all.emplace_back(entry.name);
        names.byLowerCase.emplace(lowerCase(entry.name), entry.name);
      }
      return names;
    } catch (const Failure&) {
      return FolderNames();
    }
  });
}

FileLookup explainAbsence(FileSystem& files, const fs::path& file, const fs::path& root) {
  fs::path meant;
  bool ambiguous = false;
  bool respelt = false;
  // A name that was put right may be that of a link, which the caller could not check.
  const auto escapes = [&] { return respelt && confinementViolation(files.realPath(meant), root); };
  for (const fs::path& name : file) {
    if (escapes()) {
      return {};
    }
    if (pathExists(files, meant / name)) {
      meant /= name;
      continue;
    }
    if (confinementViolation(files.realPath(meant), root)) {
      return {};
    }
    const FolderNames& names = namesInFolder(files, meant);
    const std::optional<std::string_view> nearest = names.nearest(name);
    if (!nearest) {
      return {};
    }
    ambiguous = ambiguous || names.byLowerCase.count(lowerCase(*nearest)) > 1;
    meant /= *nearest;
    respelt = true;
  }
  if (!respelt || escapes() || files.status(meant).type != FileType::Regular) {
    return {};
  }
  const bool onlyCase = equalIgnoringCase(meant.native(), file.native());
  return {onlyCase ? FileState::WrongCase : FileState::Absent, meant, 0, ambiguous};
}

}  // namespace

FileLookup FileSystem::lookUp(const Path& file, const Path& root) {
  const Path normal = file.lexically_normal();
  const auto& [real, linksResolved, found] = resolve(normal);
  if (const auto violation = confinementViolation(real, root)) {
    return {*violation};
  }
  if (found.type == FileType::Inaccessible) {
    return {FileState::Unreadable};
  }
  if (!linksResolved) {
    return {FileState::Absent};
  }
  if (found.type == FileType::Missing) {
    return explainAbsence(*this, normal, root);
  }
  if (found.type != FileType::Regular) {
    return {FileState::NotRegular};
  }
  if (found.size >= kLfsPointerLimit) {
    return isReadable(real) ? FileLookup{FileState::Present, real, found.size}
                            : FileLookup{FileState::Unreadable};
  }
  try {
    const bool pointer = readStart(real, kLfsSignature.size()) == kLfsSignature;
    return {pointer ? FileState::LfsPointer : FileState::Present, real, found.size};
  } catch (const Failure&) {
    return {FileState::Unreadable};
  }
}

void FileSystem::refuseEscapingLinks(const Path& path, const std::optional<Path>& root) {
  Path way;
  for (const Path& name : path) {
    way /= name;
    if (!name.has_filename() || name == "." || name == "..") {
      continue;
    }
    const Path& folder = realFolderOf(way);
    const Path& real = realPath(way);
    if (real == folder / name) {
      continue;
    }
    const Path bounds = root ? realPath(*root) : rootAbove(folder);
    if (!bounds.empty() && !confinementViolation(folder, bounds) &&
        confinementViolation(real, bounds)) {
      throw Failure(fmt::format(
          "'{}' is a link that leads out of the root, or into .git; --root sets the root",
          way.string()));
    }
  }
}

fs::path FileSystem::rootAbove(Path folder) {
  while (!pathExists(*this, folder / "worldc.toml") && !pathExists(*this, folder / ".git")) {
    if (!folder.has_relative_path()) {
      return {};
    }
    folder = folder.parent_path();
  }
  return folder;
}

}  // namespace worldc
