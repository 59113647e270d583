#include "worldc/format/support/temporary_file.h"

#include <atomic>
#include <cerrno>
#include <cstdint>
#include <cstdio>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

namespace worldc {
namespace {

// A signal handler reads the list, and cannot take a mutex.
std::atomic_flag temporariesLocked;
std::list<std::string> temporaries;

void lockTemporaries() {
  while (temporariesLocked.test_and_set(std::memory_order_acquire)) {
    ::poll(nullptr, 0, 1);  // A pause that is allowed in a handler.
  }
}

}  // namespace

UninterruptedScope::UninterruptedScope() {
  sigset_t all;
  sigfillset(&all);
  ::pthread_sigmask(SIG_BLOCK, &all, &previous_);
  lockTemporaries();
}

UninterruptedScope::~UninterruptedScope() {
  temporariesLocked.clear(std::memory_order_release);
  ::pthread_sigmask(SIG_SETMASK, &previous_, nullptr);
}

TemporaryFile::~TemporaryFile() {
  if (exists_) {
    const UninterruptedScope scope;
    ::unlink(name_->c_str());
    spare_.splice(spare_.end(), temporaries, name_);
  }
}

int TemporaryFile::create(const std::filesystem::path& folder) {
  static std::atomic<std::uint64_t> attempts = 0;
  int descriptor = -1;
  do {
    *name_ = folder / fmt::format(".worldc-{}-{}.tmp", ::getpid(), attempts++);
    const UninterruptedScope scope;
    descriptor = ::open(name_->c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    exists_ = descriptor >= 0;
    if (exists_) {
      temporaries.splice(temporaries.end(), spare_);
    }
  } while (!exists_ && errno == EEXIST);
  return descriptor;
}

bool TemporaryFile::rename(const std::filesystem::path& destination) {
  const UninterruptedScope scope;
  if (::rename(name_->c_str(), destination.c_str()) != 0) {
    return false;
  }
  spare_.splice(spare_.end(), temporaries, name_);
  exists_ = false;
  return true;
}

void TemporaryFile::removeAll() {
  lockTemporaries();
  for (const std::string& name : temporaries) {
    ::unlink(name.c_str());
  }
}

}  // namespace worldc
