#pragma once

#include <csignal>
#include <filesystem>
#include <list>
#include <string>

namespace worldc {

/// While it lives, no signal handler runs on this thread, and `TemporaryFile::removeAll` waits on
/// the others. Do not allocate meanwhile: the waiting handler may hold the allocator's lock.
class UninterruptedScope {
 public:
  UninterruptedScope();
  UninterruptedScope(const UninterruptedScope&) = delete;
  UninterruptedScope& operator=(const UninterruptedScope&) = delete;
  ~UninterruptedScope();

 private:
  sigset_t previous_{};
};

/// The name of a hidden file, which is removed unless it is renamed first.
class TemporaryFile {
 public:
  TemporaryFile() = default;
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  /// Gives a descriptor for the caller to write to and close, or -1 with `errno` set.
  int create(const std::filesystem::path& folder);
  bool exists() const { return exists_; }
  /// False, with `errno` set, if it fails.
  bool rename(const std::filesystem::path& destination);

  /// For the handler of a signal that ends the process. No file can be created or renamed after it.
  static void removeAll();

 private:
  /// Holds the name while the list of all temporary files does not, so that neither allocates.
  std::list<std::string> spare_{1};
  std::list<std::string>::iterator name_ = spare_.begin();
  bool exists_ = false;
};

}  // namespace worldc
