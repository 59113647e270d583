#include "worldc/compiler/editor/disk_watcher.h"

#include <algorithm>

#include <sys/stat.h>

namespace worldc::editor {

DiskWatcher::Stamp DiskWatcher::stampOf(const std::string& path) {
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

void DiskWatcher::watch(const std::filesystem::path& path) {
  const std::lock_guard lock(mutex_);
  if (const auto [entry, added] = stamps_.try_emplace(path.native()); added) {
    entry->second = stampOf(entry->first);
  }
}

bool DiskWatcher::anyChanged() const {
  return std::ranges::any_of(
      stamps_, [](const auto& entry) { return stampOf(entry.first) != entry.second; });
}

}  // namespace worldc::editor
