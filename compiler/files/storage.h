#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

#include "worldc/validator/bytes.h"

namespace worldc {

enum class FileType : std::uint8_t { Missing, Inaccessible, Regular, Folder, Other };

struct FileStatus {
  FileType type = FileType::Missing;
  std::uint64_t size = 0;  ///< Of a regular file.
};

struct FolderEntry {
  std::string name;
  FileType type;  ///< A link is `Other`.
};

/// Where a `FileSystem` gets its answers. Threads may share one.
class Storage {
 public:
  using Path = std::filesystem::path;

  struct NameStatus {
    FileStatus target;
    bool isLink = false;
  };

  virtual ~Storage() = default;

  virtual NameStatus status(const Path& path) = 0;
  /// Like `weakly_canonical`, but also follows a link to nothing. Where a link leads must not
  /// depend on what is there, or a finding would tell which files exist outside the root.
  virtual Path followLinks(const Path& absolute, std::error_code& failed) = 0;
  virtual std::vector<FolderEntry> list(const Path& folder, std::error_code& failed) = 0;
  virtual bool isReadable(const Path& file) = 0;
  /// Null if it has more than `limit` bytes. This and the next throw `Failure` if it cannot be
  /// read.
  virtual Bytes read(const Path& file, FileStatus status, std::uint64_t limit) = 0;
  virtual std::string readStart(const Path& file, std::size_t count) = 0;
};

class Disk : public Storage {
 public:
  NameStatus status(const Path& path) override;
  Path followLinks(const Path& absolute, std::error_code& failed) override;
  std::vector<FolderEntry> list(const Path& folder, std::error_code& failed) override;
  bool isReadable(const Path& file) override;
  Bytes read(const Path& file, FileStatus status, std::uint64_t limit) override;
  std::string readStart(const Path& file, std::size_t count) override;
};

}  // namespace worldc
