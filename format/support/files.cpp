#include "worldc/format/support/files.h"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "worldc/format/support/failure.h"
#include "worldc/format/support/large_buffers.h"
#include "worldc/format/support/numbers.h"

namespace worldc {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kBlockBytes = std::size_t{64} << 10;

std::string lastSystemError() { return std::generic_category().message(errno); }

class InputFile {
 public:
  explicit InputFile(const fs::path& path)
      : path_(path),
        descriptor_(path == "-" ? ::dup(STDIN_FILENO)
                                : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) {
      fail();
    }
  }
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile() { ::close(descriptor_); }

  /// Zero for pipes and devices.
  std::size_t expectedSize() const {
    struct stat status {};
    const bool regular = ::fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode);
    return regular ? static_cast<std::size_t>(status.st_size) : 0;
  }

  /// Appends `count` bytes, or as many as are left. Returns whether all of them came.
  bool append(std::string& content, std::size_t count) const {
    std::size_t filled = content.size();
    content.resize(filled + count);
    while (filled < content.size()) {
      const ssize_t got = ::read(descriptor_, &content[filled], content.size() - filled);
      if (got == 0) {
        content.resize(filled);
        return false;
      }
      if (got < 0 && errno != EINTR) {
        fail();
      }
      filled += static_cast<std::size_t>(std::max<ssize_t>(got, 0));
    }
    return true;
  }

 private:
  [[noreturn]] void fail() const {
    throw Failure(fmt::format("cannot read '{}': {}", path_.string(), lastSystemError()));
  }

  const fs::path& path_;
  int descriptor_;
};

/// Access control lists are among them. Returns whether all were copied.
bool copyExtendedAttributes(const fs::path& from, int to) {
  std::string names(XATTR_LIST_MAX, '\0');
  const ssize_t length = ::listxattr(from.c_str(), names.data(), names.size());
  names.resize(static_cast<std::size_t>(std::max<ssize_t>(length, 0)));
  bool all = true;
  for (std::size_t at = 0; at < names.size(); at = names.find('\0', at) + 1) {
    std::string value(XATTR_SIZE_MAX, '\0');
    const ssize_t size = ::getxattr(from.c_str(), &names[at], value.data(), value.size());
    const bool copied = size >= 0 && ::fsetxattr(to, &names[at], value.data(),
                                                 static_cast<std::size_t>(size), 0) == 0;
    all = all && copied;
  }
  return all;
}

}  // namespace

std::optional<std::string> readFile(const fs::path& path, std::uint64_t limit) {
  const InputFile file(path);
  const std::size_t expected = file.expectedSize();
  if (expected > limit) {
    return std::nullopt;
  }
  std::string content;
  reserveLarge(content, expected + 1);
  // A block is still in the cache when it is filled, which a whole file that was cleared is not.
  for (bool more = true; more && content.size() <= limit;) {
    more = file.append(content, content.size() > expected
                                    ? kBlockBytes
                                    : std::min(kBlockBytes, expected + 1 - content.size()));
  }
  if (content.size() > limit) {
    return std::nullopt;
  }
  return content;
}

std::string readFileStart(const fs::path& path, std::size_t count) {
  std::string content;
  InputFile(path).append(content, count);
  return content;
}

std::optional<int> descriptorNamedBy(const fs::path& output) {
  constexpr int kMostLinks = 40;
  if (output == "-") {
    return STDOUT_FILENO;
  }
  std::error_code failed;
  fs::path name = fs::absolute(output, failed);
  for (int links = 0; !failed && links < kMostLinks; ++links) {
    if (const std::optional<int> number = parseNumber<int>(name.filename().native());
        number && (fs::equivalent(name.parent_path(), "/proc/self/fd", failed) ||
                   fs::equivalent(name.parent_path(), "/dev/fd", failed))) {
      return number;
    }
    name = name.parent_path() / fs::read_symlink(name, failed);
  }
  return std::nullopt;
}

bool updateFile(const fs::path& path, std::string_view bytes) {
  if (std::error_code absent; !descriptorNamedBy(path) &&
                              fs::file_size(path, absent) == bytes.size() &&
                              readFile(path, bytes.size()) == bytes) {
    return false;
  }
  OutputFile file(path);
  file.write(bytes);
  file.commit();
  return true;
}

OutputFile::OutputFile(fs::path destination) : destination_(std::move(destination)) {
  std::error_code ignored;
  const fs::file_status status = fs::status(destination_, ignored);
  if (const std::optional<int> open = descriptorNamedBy(destination_)) {
    descriptor_ = ::dup(*open);  // Opening it anew would lose its position.
  } else if (fs::exists(status) && !fs::is_regular_file(status)) {
    descriptor_ = ::open(destination_.c_str(), O_WRONLY | O_CLOEXEC);
  } else if (status.type() == fs::file_type::not_found && fs::is_symlink(destination_, ignored)) {
    // Replacing it would lose the link, and following it could create a file anywhere.
    throw Failure(fmt::format("cannot write '{}': it is a link to a file that does not exist",
                              destination_.string()));
  } else if (!fs::exists(status) || ::access(destination_.c_str(), W_OK) == 0) {
    openTemporary();
  }
  if (descriptor_ < 0) {
    fail();
  }
}

void OutputFile::openTemporary() {
  std::error_code unresolved;
  replaced_ = fs::canonical(destination_, unresolved);
  if (unresolved) {
    replaced_ = destination_;
  }
  // Beside the destination, because a rename cannot cross file systems.
  descriptor_ = temporary_.create(replaced_.parent_path());
  if (struct stat old{}; descriptor_ >= 0 && ::stat(replaced_.c_str(), &old) == 0) {
    const bool keepsOwner = ::fchown(descriptor_, old.st_uid, old.st_gid) == 0;
    keepsAccess_ = copyExtendedAttributes(replaced_, descriptor_) && keepsOwner;
    ::fchmod(descriptor_, old.st_mode & (keepsOwner ? ALLPERMS : ACCESSPERMS));
  }
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) {
    ::close(descriptor_);
  }
}

void OutputFile::write(std::string_view bytes) {
  if (buffer_.size() + bytes.size() > kBlockBytes) {
    flush();
  }
  if (bytes.size() > kBlockBytes) {
    writeThrough(bytes);
  } else {
    buffer_.append(bytes);
  }
}

void OutputFile::flush() {
  writeThrough(buffer_);
  buffer_.clear();
}

void OutputFile::sync() {
  flush();
  if (temporary_.exists() && ::fsync(descriptor_) != 0) {
    fail();
  }
}

void OutputFile::commitWithSuffix(std::string_view suffix) {
  sync();
  const std::string name = replaced_.string().append(suffix);
  if (temporary_.exists() &&
      (::close(std::exchange(descriptor_, -1)) != 0 || !temporary_.rename(name))) {
    fail();
  }
}

void OutputFile::writeThrough(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) {
      fail();
    }
    bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
  }
}

void OutputFile::fail() const {
  const std::string reason = lastSystemError();
  throw Failure(destination_ == "-"
                    ? fmt::format("cannot write to standard output: {}", reason)
                    : fmt::format("cannot write '{}': {}", destination_.string(), reason));
}

}  // namespace worldc
