#include "worldc/compiler/repair/save.h"

#include <cerrno>
#include <limits>
#include <mutex>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"

namespace worldc {
namespace {

/// False if it has been repaired already, under another of its names.
bool awaitsRepair(const std::filesystem::path& file, const Digest& original,
                  std::string_view bytes) {
  const std::string current = readFile(file, std::numeric_limits<std::uint64_t>::max()).value();
  if (current == bytes) {
    return false;
  }
  if (digestOf(std::as_bytes(std::span(current))) != original) {
    throw Failure(fmt::format("'{}' was not changed: it was edited while worldc was repairing it",
                              file.string()));
  }
  return true;
}

/// Gives `errno`, or 0. The space is reserved first, so that a full disk leaves the old content.
int overwriteContent(int descriptor, std::string_view bytes) {
  const UninterruptedScope scope;
  const auto size = static_cast<off_t>(bytes.size());
  const off_t oldSize = ::lseek(descriptor, 0, SEEK_END);
  if (const int error =
          size > oldSize ? ::posix_fallocate(descriptor, oldSize, size - oldSize) : 0) {
    return ::ftruncate(descriptor, oldSize) == 0 ? error : errno;
  }
  for (off_t done = 0; done < size;) {
    const ssize_t written =
        ::pwrite(descriptor, bytes.data() + done, static_cast<std::size_t>(size - done), done);
    if (written < 0) {
      return errno;
    }
    done += written;
  }
  return ::ftruncate(descriptor, size) == 0 && ::fsync(descriptor) == 0 ? 0 : errno;
}

void saveInPlace(const std::filesystem::path& file, const Digest& original,
                 std::string_view bytes) {
  static std::mutex oneAtATime;  // Two threads may have two names of one file.
  const std::lock_guard lock(oneAtATime);
  if (!awaitsRepair(file, original, bytes)) {
    return;
  }
  const int descriptor = ::open(file.c_str(), O_RDWR | O_CLOEXEC);
  const int error = descriptor < 0 ? errno : overwriteContent(descriptor, bytes);
  if (descriptor >= 0) {
    ::close(descriptor);
  }
  if (error != 0) {
    throw Failure(fmt::format("cannot write '{}': {}", file.string(),
                              std::generic_category().message(error)));
  }
}

}  // namespace

void saveRepair(const std::filesystem::path& file, const Digest& original, std::string_view bytes) {
  OutputFile replacement(file);
  if (std::error_code gone;
      !replacement.keepsAccess() || std::filesystem::hard_link_count(file, gone) != 1) {
    return saveInPlace(file, original, bytes);
  }
  replacement.write(bytes);
  replacement.sync();  // First, so that little time is left for an edit to slip in.
  if (awaitsRepair(file, original, bytes)) {
    replacement.commit();
  }
}

}  // namespace worldc
