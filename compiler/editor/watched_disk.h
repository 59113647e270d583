#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <string>
#include <unordered_map>

#include "worldc/compiler/files/storage.h"

namespace worldc::editor {

/// Maps no file into memory, as saving over one that is mapped would end the process.
class UnmappedDisk : public Disk {
 public:
  Bytes read(const Path& file, FileStatus status, std::uint64_t limit) override;
};

/// Tells whether any path that was looked at has changed since. It polls, because many editors do
/// not report changes, and inotify sees neither a network folder nor a path that does not exist
/// yet.
class WatchedDisk final : public UnmappedDisk {
 public:
  NameStatus status(const Path& path) override;
  std::vector<FolderEntry> list(const Path& folder, std::error_code& failed) override;

  /// Any thread may call it. A folder's entries count only if its path ends in `/`.
  void watch(const Path& path);

  bool anyChanged() const;
  std::size_t size() const { return stamps_.size(); }

 private:
  using Stamp = std::array<std::uint64_t, 5>;

  static Stamp stampOf(const std::string& path);

  std::mutex mutex_;
  std::unordered_map<std::string, Stamp> stamps_;
};

}  // namespace worldc::editor
