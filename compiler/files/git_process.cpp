#include "worldc/compiler/files/git_process.h"

#include <array>
#include <cerrno>
#include <utility>

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "worldc/format/support/failure.h"

namespace worldc {

// Unlike a pipe, a socket can be written to without the risk of SIGPIPE.
GitProcess::GitProcess(const std::filesystem::path& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"git", "-C", folder, "-c", "protocol.allow=never"});
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) {
    pointers.push_back(argument.data());
  }
  pointers.push_back(nullptr);
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw Failure("cannot run git: " + std::generic_category().message(errno));
  }
  posix_spawn_file_actions_t actions{};
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  const int error = ::posix_spawnp(&child_, "git", &actions, nullptr, pointers.data(), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  ::close(ends[1]);
  if (error != 0) {
    ::close(ends[0]);
    throw Failure("cannot run git: " + std::generic_category().message(error));
  }
  stream_ = ::fdopen(ends[0], "r");
}

GitProcess::~GitProcess() {
  if (stream_ != nullptr) {
    finish();
  }
}

bool GitProcess::finish() {
  const bool closed = std::fclose(std::exchange(stream_, nullptr)) == 0;
  int status = 0;
  while (::waitpid(child_, &status, 0) < 0 && errno == EINTR) {
  }
  return closed && status == 0;
}

std::optional<std::string> GitProcess::outputOf(const std::filesystem::path& folder,
                                                std::vector<std::string> arguments) {
  constexpr std::size_t kChunkBytes = 1 << 16;
  GitProcess git(folder, std::move(arguments));
  std::string output;
  while (std::feof(git.stream_) == 0 && std::ferror(git.stream_) == 0) {
    output += git.receive(kChunkBytes);
  }
  return git.finish() ? std::optional(std::move(output)) : std::nullopt;
}

void GitProcess::send(std::string_view text) const {
  // If it fails, so does receiving the answer.
  ::send(::fileno(stream_), text.data(), text.size(), MSG_NOSIGNAL);
}

std::string GitProcess::receive(std::size_t count) {
  std::string bytes(count, '\0');
  bytes.resize(std::fread(bytes.data(), 1, count, stream_));
  return bytes;
}

std::string GitProcess::receiveLine() {
  std::string line;
  for (int c = std::fgetc(stream_); c != EOF && c != '\n'; c = std::fgetc(stream_)) {
    line += static_cast<char>(c);
  }
  return line;
}

}  // namespace worldc
