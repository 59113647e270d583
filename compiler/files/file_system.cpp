#include "worldc/compiler/files/file_system.h"

#include <algorithm>
#include <cerrno>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "worldc/format/media/media_format.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

namespace fs = std::filesystem;

struct DiskStatus {
  FileStatus target;
  bool isLink = false;
};

DiskStatus statusOnDisk(const fs::path& path) {
  struct stat info {};
  const bool named = ::lstat(path.c_str(), &info) == 0;
  const bool isLink = named && S_ISLNK(info.st_mode);
  if (!named || (isLink && ::stat(path.c_str(), &info) != 0)) {
    return {{errno == EACCES ? FileType::Inaccessible : FileType::Missing}, isLink};
  }
  if (S_ISREG(info.st_mode)) {
    return {{FileType::Regular, static_cast<std::uint64_t>(info.st_size)}, isLink};
  }
  return {{S_ISDIR(info.st_mode) ? FileType::Folder : FileType::Other}, isLink};
}

FileType typeOfEntry(const fs::directory_entry& entry) {
  std::error_code ignored;
  if (entry.is_symlink(ignored)) {
    return FileType::Other;
  }
  if (entry.is_directory(ignored)) {
    return FileType::Folder;
  }
  return entry.is_regular_file(ignored) ? FileType::Regular : FileType::Other;
}

/// The last component, without the cost of making a path of it.
std::string_view lastName(const fs::path& path) {
  return std::string_view(path.native()).substr(path.native().rfind('/') + 1);
}

/// Null if the file cannot be mapped so that a NUL follows it.
Bytes mapFile(const fs::path& file, std::uint64_t limit) {
  const int descriptor = ::open(file.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) {
    return nullptr;
  }
  const auto size = static_cast<std::size_t>(::lseek(descriptor, 0, SEEK_END));
  const bool fits = size <= limit && size % static_cast<std::size_t>(::getpagesize()) != 0;
  void* const start =
      fits ? ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0)
           : MAP_FAILED;
  ::close(descriptor);
  if (start == MAP_FAILED) {
    return nullptr;
  }
  return {new std::string_view(static_cast<const char*>(start), size),
          [start](const std::string_view* text) {
            ::munmap(start, text->size());
            delete text;
          }};
}

/// Like `weakly_canonical`, but also follows a link to nothing. Where a link leads must not depend
/// on what is there, or a finding would tell which files exist outside the root.
fs::path followAllLinks(const fs::path& absolute, std::error_code& failed) {
  constexpr int kMostLinks = 40;
  fs::path real = fs::weakly_canonical(absolute, failed);
  std::error_code absent;
  for (int links = 0; !failed && !fs::exists(real, absent); ++links) {
    fs::path first = real;
    while (first.has_relative_path() && !fs::exists(first.parent_path(), absent)) {
      first = first.parent_path();
    }
    const fs::path target = fs::read_symlink(first, absent);
    if (absent) {
      break;
    }
    const fs::path next = first.parent_path() / target;
    real =
        fs::weakly_canonical(first == real ? next : next / real.lexically_relative(first), failed);
    if (links == kMostLinks) {
      failed = std::make_error_code(std::errc::too_many_symbolic_link_levels);
    }
  }
  return real;
}

}  // namespace

FileSystem::ResolvedPath FileSystem::resolveLinks(const Path& path) {
  std::error_code failed;
  const Path absolute = path.empty() ? fs::current_path() : fs::absolute(path);
  const Path real = followAllLinks(absolute, failed);
  const Path& best = failed ? absolute : real;
  return {best.has_filename() ? best : best.parent_path(), !failed};
}

const FileSystem::ResolvedPath& FileSystem::resolveFolderOf(const Path& file) {
  std::string_view folder = file.native();
  folder.remove_suffix(lastName(file).size());
  return folders_[folder].get([&] { return resolveLinks(folder); });
}

const FileSystem::ResolvedPath& FileSystem::resolve(const Path& path) {
  return paths_[path.native()].get([&] {
    if (observer_) {
      observer_(path);
    }
    const DiskStatus disk =
        path.native() == "-" ? DiskStatus{{FileType::Other}} : statusOnDisk(path);
    const std::string_view name = lastName(path);
    ResolvedPath resolved;
    if (disk.isLink || name.empty() || name == "." || name == "..") {
      resolved = resolveLinks(path);
    } else {
      const ResolvedPath& folder = resolveFolderOf(path);
      resolved = {folder.real / name, folder.linksResolved};
    }
    resolved.status = withOverlay(resolved.real, disk.target);
    return resolved;
  });
}

FileStatus FileSystem::withOverlay(const Path& real, FileStatus onDisk) const {
  if (overlay_.empty()) {
    return onDisk;
  }
  if (const auto file = overlay_.find(real.native()); file != overlay_.end()) {
    return {FileType::Regular, file->second->size()};
  }
  const std::string prefix = real / "";
  const auto below = overlay_.lower_bound(prefix);
  return below != overlay_.end() && below->first.starts_with(prefix) ? FileStatus{FileType::Folder}
                                                                     : onDisk;
}

const std::vector<FolderEntry>& FileSystem::list(const Path& folder) {
  return listings_[realPath(folder).native()].get([&] { return listUncached(folder); });
}

std::vector<FolderEntry> FileSystem::listUncached(const Path& folder) {
  std::vector<FolderEntry> entries;
  const std::string prefix = realPath(folder) / "";
  if (observer_) {
    observer_(prefix);
  }
  for (auto file = overlay_.lower_bound(prefix);
       file != overlay_.end() && file->first.starts_with(prefix); ++file) {
    const std::string below = file->first.substr(prefix.size());
    const std::size_t slash = below.find('/');
    entries.push_back({below.substr(0, slash),
                       slash == std::string::npos ? FileType::Regular : FileType::Folder});
  }
  const bool overlaid = !entries.empty();
  std::error_code failed;
  for (fs::directory_iterator entry(folder, failed), end; !failed && entry != end;
       entry.increment(failed)) {
    entries.push_back({std::string(lastName(entry->path())), typeOfEntry(*entry)});
  }
  if (failed && !(overlaid && failed == std::errc::no_such_file_or_directory)) {
    throw Failure(fmt::format("cannot list '{}': {}", folder.string(), failed.message()));
  }
  std::ranges::stable_sort(entries, {}, &FolderEntry::name);
  entries.erase(std::ranges::unique(entries, {}, &FolderEntry::name).begin(), entries.end());
  return entries;
}

/// Copying a large file into fresh memory takes longer than parsing its lists of numbers.
Bytes FileSystem::readFromDisk(const Path& file, FileStatus status, std::uint64_t limit) const {
  constexpr std::uint64_t kBytesWorthMapping = std::uint64_t{4} << 20;
  if (Bytes mapped =
          !observer_ && status.size >= kBytesWorthMapping ? mapFile(file, limit) : nullptr) {
    return mapped;
  }
  std::optional<std::string> bytes = readFile(file, limit);
  return bytes ? shareBytes(std::move(*bytes)) : nullptr;
}

Bytes FileSystem::read(const Path& file, std::uint64_t limit) {
  const ResolvedPath& resolved = resolve(file);
  if (resolved.status.type != FileType::Regular) {
    return readFromDisk(file, resolved.status, limit);
  }
  Bytes bytes;
  if (const auto overlaid = overlay_.find(resolved.real.native()); overlaid != overlay_.end()) {
    bytes = overlaid->second;
  } else if (!isWorthCaching(resolved)) {
    bytes = readFromDisk(file, resolved.status, limit);
  } else {
    bytes = std::static_pointer_cast<const std::string_view>(findOrMake(resolved, "", [&] {
      const Bytes fresh = readFromDisk(file, resolved.status, limit);
      return SizedResult{fresh, fresh ? fresh->size() : 0};
    }));
  }
  if (!bytes || bytes->size() > limit) {
    return nullptr;
  }
  recordRead(resolved.real);
  return bytes;
}

std::string FileSystem::readStart(const Path& file, std::size_t count) {
  const ResolvedPath& resolved = resolve(file);
  const bool whole = isWorthCaching(resolved) || overlay_.contains(resolved.real.native());
  if (const Bytes bytes = whole ? read(file, resolved.status.size) : nullptr) {
    return std::string(bytes->substr(0, count));
  }
  std::string start = readFileStart(file, count);
  recordRead(resolved.real);
  return start;
}

bool FileSystem::isWorthCaching(const ResolvedPath& file) const {
  const std::string name = lowerCase(lastName(file.real));
  // A small model or image is read twice: first to see whether it is an LFS pointer.
  return file.status.size <= cacheBytes_ && !name.ends_with(".veml") &&
         (file.status.size < kLfsPointerLimit || !formatClaimedBy(name));
}

FileSystem::Result FileSystem::findOrMake(const ResolvedPath& file, std::string_view key,
                                          const std::function<SizedResult()>& make) {
  CachedResult& entry = files_[file.real.native()][key];
  const std::lock_guard lock(entry.making);
  Result result = entry.result.lock();
  if (!result) {
    const SizedResult made = make();
    entry.result = result = made.result;
    retain({result, file.real, made.size});
  }
  return result;
}

/// The newest stays whatever its size, as the next source may well need it too.
void FileSystem::retain(Retained retained) {
  const std::lock_guard lock(mutex_);
  retainedBytes_ += retained.size;
  retained_.push_back(std::move(retained));
  for (; retainedBytes_ > cacheBytes_ && retained_.size() > 1; retained_.pop_front()) {
    retainedBytes_ -= retained_.front().size;
  }
}

void FileSystem::recordRead(const Path& real) {
  const std::lock_guard lock(mutex_);
  filesRead_.insert(real.native());
}

std::vector<fs::path> FileSystem::filesRead() const {
  const std::lock_guard lock(mutex_);
  return {filesRead_.begin(), filesRead_.end()};
}

bool FileSystem::isReadable(const Path& real) const {
  return overlay_.contains(real.native()) || ::access(real.c_str(), R_OK) == 0;
}

void FileSystem::invalidate(const Path& file) {
  // `file` may refer into one of the caches that are cleared.
  const Path real = resolveLinks(file).real;
  std::erase_if(retained_, [&](const Retained& retained) {
    const bool stale = retained.file == real;
    retainedBytes_ -= stale ? retained.size : 0;
    return stale;
  });
  files_.erase(real.native());
  // A new or removed name can change where any path leads, and these are cheap to rebuild.
  pathCaches_.clear();
  listings_.clear();
  folders_.clear();
  paths_.clear();
}

void FileSystem::overlay(const Path& file, std::string bytes) {
  overlay_[resolveLinks(file).real] = shareBytes(std::move(bytes));
  invalidate(file);
}

void FileSystem::removeOverlay(const Path& file) {
  overlay_.erase(resolveLinks(file).real);
  invalidate(file);
}

}  // namespace worldc
