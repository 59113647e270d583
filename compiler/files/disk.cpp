#include <cerrno>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "worldc/compiler/files/storage.h"
#include "worldc/format/support/files.h"

namespace worldc {
namespace {

namespace fs = std::filesystem;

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

}  // namespace

Storage::NameStatus Disk::status(const Path& path) {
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

/// Copying a large file into fresh memory takes longer than parsing its lists of numbers.
Bytes Disk::read(const Path& file, FileStatus status, std::uint64_t limit) {
  constexpr std::uint64_t kBytesWorthMapping = std::uint64_t{4} << 20;
  if (Bytes mapped = status.size >= kBytesWorthMapping ? mapFile(file, limit) : nullptr) {
    return mapped;
  }
  std::optional<std::string> bytes = readFile(file, limit);
  return bytes ? shareBytes(std::move(*bytes)) : nullptr;
}

fs::path Disk::followLinks(const fs::path& absolute, std::error_code& failed) {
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

std::vector<FolderEntry> Disk::list(const Path& folder, std::error_code& failed) {
  std::vector<FolderEntry> entries;
  for (fs::directory_iterator entry(folder, failed), end; !failed && entry != end;
       entry.increment(failed)) {
    const std::string& path = entry->path().native();
    entries.push_back({path.substr(path.rfind('/') + 1), typeOfEntry(*entry)});
  }
  return entries;
}

bool Disk::isReadable(const Path& file) { return ::access(file.c_str(), R_OK) == 0; }

std::string Disk::readStart(const Path& file, std::size_t count) {
  return readFileStart(file, count);
}

}  // namespace worldc
