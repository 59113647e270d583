#include "worldc/format/media/child_process.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <span>

#include <fcntl.h>
#include <kj/io.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace worldc {
namespace {

constexpr rlim_t kMostSeconds = 60;
/// Allocators reserve address space in large pieces.
constexpr std::uint64_t kAllocatorSlack = std::uint64_t{128} << 20;

/// Whether `transfer`, which is `read` or `write`, moved all of the bytes.
template <class Byte, class Transfer>
bool transferAll(Transfer transfer, int descriptor, std::span<Byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = transfer(descriptor, bytes.data(), bytes.size());
    if (count > 0) {
      bytes = bytes.subspan(static_cast<std::size_t>(count));
    } else if (count == 0 || errno != EINTR) {
      return false;
    }
  }
  return true;
}

/// Nothing on a system without /proc.
std::optional<std::uint64_t> addressSpaceInUse() {
  const kj::AutoCloseFd file(::open("/proc/self/statm", O_RDONLY | O_CLOEXEC));
  std::array<char, 32> text{};
  if (::read(file.get(), text.data(), text.size() - 1) <= 0) {
    return std::nullopt;
  }
  return std::strtoull(text.data(), nullptr, 10) * static_cast<std::uint64_t>(::getpagesize());
}

void lowerLimit(decltype(RLIMIT_AS) resource, rlim_t most) {
  rlimit limit{};
  if (::getrlimit(resource, &limit) == 0) {
    limit.rlim_cur = std::min(limit.rlim_cur, most);
    ::setrlimit(resource, &limit);
  }
}

[[noreturn]] void answerAndExit(const std::function<std::string()>& work, std::uint64_t mostBytes,
                                int output) {
  ::close(STDERR_FILENO);  // The caller reports the failure, in its own words.
  lowerLimit(RLIMIT_CORE, 0);
  lowerLimit(RLIMIT_CPU, kMostSeconds);
  if (const auto inUse = addressSpaceInUse()) {
    lowerLimit(RLIMIT_AS, *inUse + mostBytes + kAllocatorSlack);
  }
  try {
    const std::string answer = work();
    const std::uint64_t size = answer.size();
    const bool sent =
        transferAll<const std::byte>(::write, output, std::as_bytes(std::span(&size, 1))) &&
        transferAll(::write, output, std::span(answer));
    ::_exit(sent ? EXIT_SUCCESS : EXIT_FAILURE);
  } catch (...) {
    ::_exit(EXIT_FAILURE);
  }
}

/// The size comes first, so an answer that was cut short is known without the exit status.
std::optional<std::string> readAnswer(kj::AutoCloseFd input, std::uint64_t mostBytes) {
  std::uint64_t size = 0;
  if (!transferAll<std::byte>(::read, input.get(), std::as_writable_bytes(std::span(&size, 1))) ||
      size > mostBytes) {
    return std::nullopt;
  }
  std::string answer(size, '\0');
  return transferAll(::read, input.get(), std::span(answer)) ? std::optional(std::move(answer))
                                                             : std::nullopt;
}

}  // namespace

std::optional<std::string> runInChildProcess(const std::function<std::string()>& work,
                                             std::uint64_t mostBytes) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
    return std::nullopt;
  }
  kj::AutoCloseFd input(ends[0]);
  const pid_t child = ::fork();
  if (child == 0) {
    ::close(ends[0]);
    answerAndExit(work, mostBytes, ends[1]);
  }
  ::close(ends[1]);
  std::optional<std::string> answer = readAnswer(std::move(input), mostBytes);
  while (child > 0 && ::waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
  return answer;
}

}  // namespace worldc
