#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <mutex>
#include <string>
#include <unordered_map>

namespace worldc::editor {

/// Tells whether any of some paths has changed. It polls, because many editors do not report
/// changes, and inotify sees neither a network folder nor a path that does not exist yet.
class DiskWatcher {
 public:
  /// Any thread may call it. A folder's entries count only if its path ends in `/`.
  void watch(const std::filesystem::path& path);

  bool anyChanged() const;
  std::size_t size() const { return stamps_.size(); }

 private:
  using Stamp = std::array<std::uint64_t, 5>;

  static Stamp stampOf(const std::string& path);

  std::mutex mutex_;
  std::unordered_map<std::string, Stamp> stamps_;
};

}  // namespace worldc::editor
