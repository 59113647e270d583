#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <typeinfo>
#include <vector>

#include "worldc/compiler/files/memo.h"
#include "worldc/compiler/files/storage.h"

namespace worldc {

enum class FileState : std::uint8_t {
  Present,
  Absent,
  WrongCase,  ///< Present only under a name that differs in letter case.
  LfsPointer,
  NotRegular,
  Unreadable,
  OutsideRoot,
  InsideGit,
};

/// Whether a reference may use a file.
struct FileLookup {
  FileState state = FileState::Absent;
  /// With links resolved, if it is present. Otherwise the file that was probably meant, if any.
  std::filesystem::path path;
  std::uint64_t size = 0;
  bool ambiguousCase = false;  ///< Several names on the way differ only in letter case.
};

/// All access to sources, resources and settings. A run has one, which its threads share.
///
/// Answers are cached, and references to them stay valid, until `invalidate`, `overlay` or
/// `removeOverlay`. Call those three only while no other thread uses the file system.
class FileSystem {
 public:
  using Path = std::filesystem::path;

  static constexpr std::uint64_t kDefaultCacheBytes = std::uint64_t{128} << 20;

  explicit FileSystem(std::uint64_t cacheBytes = kDefaultCacheBytes,
                      std::shared_ptr<Storage> storage = std::make_shared<Disk>())
      : cacheBytes_(cacheBytes), storage_(std::move(storage)) {}

  /// Follows links. Standard input (`-`) is `Other`.
  FileStatus status(const Path& path) { return resolve(path).status; }
  /// Absolute, with links resolved as far as the path exists.
  const Path& realPath(const Path& path) { return resolve(path).real; }
  /// The real path of the folder that a file is named in.
  const Path& realFolderOf(const Path& file) { return resolveFolderOf(file).real; }
  /// Sorted by name. Throws `Failure` if the folder cannot be listed.
  const std::vector<FolderEntry>& list(const Path& folder);

  /// Null if the file has more than `limit` bytes. Throws `Failure` if it cannot be read.
  /// What may be an XML3D library, JSON or a buffer stays cached, the oldest being evicted first.
  /// A large file is mapped into memory, so reading it raises SIGBUS if it is cut short meanwhile.
  Bytes read(const Path& file, std::uint64_t limit);
  /// At most the first `count` bytes of a regular file.
  std::string readStart(const Path& file, std::size_t count);
  /// The real path of every regular file that the run has read, sorted. `Sources` has the list for
  /// one compilation.
  std::vector<Path> filesRead() const;

  /// Reads nothing outside `root`, a real path; an empty root confines nothing. `file` is absolute.
  FileLookup lookUp(const Path& file, const Path& root);
  /// For a path that the user names: throws `Failure` if a link on the way lies in a root and leads
  /// out of it, or into `.git`. Without `root`, each link is held to the root above it.
  void refuseEscapingLinks(const Path& path, const std::optional<Path>& root);

  /// The nearest folder, from this real path up, that holds `worldc.toml` or `.git`; or empty.
  Path rootAbove(Path folder);

  /// Call it after a file has been written, created or removed.
  void invalidate(const Path& file);
  /// Makes `file` hold these bytes. Neither it nor its folders need exist on disk.
  void overlay(const Path& file, std::string bytes);
  void removeOverlay(const Path& file);

  /// What `make` computes from one file, once for each `T` and key until the file is invalidated
  /// or the result is evicted. `T::byteCount()` says about how much memory a result holds.
  /// Other threads wait for the result, so `make` must not ask for itself, even indirectly.
  template <class T>
  std::shared_ptr<const T> cached(const Path& file, const std::string& key,
                                  const std::function<std::shared_ptr<const T>()>& make) {
    return std::static_pointer_cast<const T>(findOrMake(resolve(file), keyFor<T>(key), [&] {
      const std::shared_ptr<const T> result = make();
      return SizedResult{result, result ? result->byteCount() : 0};
    }));
  }

  /// A caller's own thread-safe cache of what it derives from paths, one for each `T` and key.
  /// Any invalidation destroys it.
  template <class T>
  T& pathCache(std::string_view key) {
    return *static_cast<T*>(
        pathCaches_[keyFor<T>(key)].get([] { return std::make_shared<T>(); }).get());
  }

 private:
  struct ResolvedPath {
    Path real;
    bool linksResolved = true;  ///< If not, `real` may hide where the path leads.
    FileStatus status;
  };

  using Result = std::shared_ptr<const void>;

  /// A file's bytes, or something computed from them. It lasts while it is retained or in use.
  struct CachedResult {
    std::mutex making;
    std::weak_ptr<const void> result;
  };

  struct SizedResult {
    Result result;
    std::uint64_t size = 0;
  };

  struct Retained {
    Result result;
    Path file;
    std::uint64_t size;
  };

  template <class T>
  static std::string keyFor(std::string_view key) {
    return std::string(typeid(T).name()).append(1, ' ').append(key);
  }

  ResolvedPath resolveLinks(const Path& path) const;
  const ResolvedPath& resolve(const Path& path);
  const ResolvedPath& resolveFolderOf(const Path& file);
  FileStatus withOverlay(const Path& real, FileStatus stored) const;
  std::vector<FolderEntry> listUncached(const Path& folder);
  bool isWorthCaching(const ResolvedPath& file) const;
  Result findOrMake(const ResolvedPath& file, std::string_view key,
                    const std::function<SizedResult()>& make);
  void retain(Retained retained);
  void recordRead(const Path& real);
  bool isReadable(const Path& real) const;

  const std::uint64_t cacheBytes_;
  const std::shared_ptr<Storage> storage_;
  std::map<std::string, Bytes> overlay_;  ///< By real path.
  ConcurrentMap<Lazy<ResolvedPath>> paths_;
  ConcurrentMap<Lazy<ResolvedPath>> folders_;
  ConcurrentMap<Lazy<std::vector<FolderEntry>>> listings_;
  ConcurrentMap<Lazy<std::shared_ptr<void>>> pathCaches_;
  ConcurrentMap<ConcurrentMap<CachedResult>> files_;  ///< By real path, and then by key.

  mutable std::mutex mutex_;  ///< Guards the members below.
  std::deque<Retained> retained_;
  std::uint64_t retainedBytes_ = 0;
  std::set<std::string> filesRead_;
};

/// A Git LFS pointer starts so, and is smaller than this.
inline constexpr std::string_view kLfsSignature = "version https://git-lfs";
inline constexpr std::uint64_t kLfsPointerLimit = 1024;

}  // namespace worldc
