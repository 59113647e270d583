#include "worldc/compiler/editor/watched_disk.h"

#include <algorithm>

#include <sys/stat.h>

#include "worldc/format/support/files.h"

namespace worldc::editor {

Bytes UnmappedDisk::read(const Path& file, FileStatus /*status*/, std::uint64_t limit) {
  std::optional<std::string> bytes = readFile(file, limit);
  return bytes ? shareBytes(std::move(*bytes)) : nullptr;
}

Storage::NameStatus WatchedDisk::status(const Path& path) {
  watch(path);
  return Disk::status(path);
}

std::vector<FolderEntry> WatchedDisk::list(const Path& folder, std::error_code& failed) {
  watch(folder / "");
  return Disk::list(folder, failed);
}

WatchedDisk::Stamp WatchedDisk::stampOf(const std::string& path) {
  struct stat info {};
  if (::stat(path.c_str(), &info) != 0) {
    return {};
  }
  if (S_ISDIR(info.st_mode) && !path.ends_with('/')) {
    return {info.st_ino, info.st_mode};
  }
  // Unlike the time of modification, no tool can set this one back.
  return {info.st_ino, info.st_mode, static_cast<std::uint64_t>(info.st_size),
          static_cast<std::uint64_t>(info.st_ctim.tv_sec),
          static_cast<std::uint64_t>(info.st_ctim.tv_nsec)};
}

void WatchedDisk::watch(const Path& path) {
  const std::lock_guard lock(mutex_);
  if (const auto [entry, added] = stamps_.try_emplace(path.native()); added) {
    entry->second = stampOf(entry->first);
  }
}

bool WatchedDisk::anyChanged() const {
  return std::ranges::any_of(
      stamps_, [](const auto& entry) { return stampOf(entry.first) != entry.second; });
}

}  // namespace worldc::editor
