#include "worldc/compiler/files/file_system.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/media/media_format.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

namespace fs = std::filesystem;

/// The last component, without the cost of making a path of it.
std::string_view lastName(const fs::path& path) {
  return std::string_view(path.native()).substr(path.native().rfind('/') + 1);
}

}  // namespace

FileSystem::ResolvedPath FileSystem::resolveLinks(const Path& path) const {
  std::error_code failed;
  const Path absolute = path.empty() ? fs::current_path() : fs::absolute(path);
  const Path real = storage_->followLinks(absolute, failed);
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
    const Storage::NameStatus stored =
        path.native() == "-" ? Storage::NameStatus{{FileType::Other}} : storage_->status(path);
    const std::string_view name = lastName(path);
    ResolvedPath resolved;
    if (stored.isLink || name.empty() || name == "." || name == "..") {
      resolved = resolveLinks(path);
    } else {
      const ResolvedPath& folder = resolveFolderOf(path);
      resolved = {folder.real / name, folder.linksResolved};
    }
    resolved.status = withOverlay(resolved.real, stored.target);
    return resolved;
  });
}

FileStatus FileSystem::withOverlay(const Path& real, FileStatus stored) const {
  if (overlay_.empty()) {
    return stored;
  }
  if (const auto file = overlay_.find(real.native()); file != overlay_.end()) {
    return {FileType::Regular, file->second->size()};
  }
  const std::string prefix = real / "";
  const auto below = overlay_.lower_bound(prefix);
  return below != overlay_.end() && below->first.starts_with(prefix) ? FileStatus{FileType::Folder}
                                                                     : stored;
}

const std::vector<FolderEntry>& FileSystem::list(const Path& folder) {
  return listings_[realPath(folder).native()].get([&] { return listUncached(folder); });
}

std::vector<FolderEntry> FileSystem::listUncached(const Path& folder) {
  std::vector<FolderEntry> entries;
  const std::string prefix = realPath(folder) / "";
  for (auto file = overlay_.lower_bound(prefix);
       file != overlay_.end() && file->first.starts_with(prefix); ++file) {
    const std::string below = file->first.substr(prefix.size());
    const std::size_t slash = below.find('/');
    entries.push_back({below.substr(0, slash),
                       slash == std::string::npos ? FileType::Regular : FileType::Folder});
  }
  const bool overlaid = !entries.empty();
  std::error_code failed;
  std::ranges::move(storage_->list(folder, failed), std::back_inserter(entries));
  if (failed && !(overlaid && failed == std::errc::no_such_file_or_directory)) {
    throw Failure(fmt::format("cannot list '{}': {}", folder.string(), failed.message()));
  }
  std::ranges::stable_sort(entries, {}, &FolderEntry::name);
  entries.erase(std::ranges::unique(entries, {}, &FolderEntry::name).begin(), entries.end());
  return entries;
}

Bytes FileSystem::read(const Path& file, std::uint64_t limit) {
  const ResolvedPath& resolved = resolve(file);
  if (resolved.status.type != FileType::Regular) {
    return storage_->read(file, resolved.status, limit);
  }
  Bytes bytes;
  if (const auto overlaid = overlay_.find(resolved.real.native()); overlaid != overlay_.end()) {
    bytes = overlaid->second;
  } else if (!isWorthCaching(resolved)) {
    bytes = storage_->read(file, resolved.status, limit);
  } else {
    bytes = std::static_pointer_cast<const std::string_view>(findOrMake(resolved, "", [&] {
      const Bytes fresh = storage_->read(file, resolved.status, limit);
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
  std::string start = storage_->readStart(file, count);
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
  return overlay_.contains(real.native()) || storage_->isReadable(real);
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
