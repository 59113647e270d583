#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

namespace worldc {

/// The `git` program, talked to through its standard input and output. It fetches nothing.
class GitProcess {
 public:
  /// Throws `Failure` if git cannot be started.
  GitProcess(const std::filesystem::path& folder, std::vector<std::string> arguments);
  GitProcess(const GitProcess&) = delete;
  GitProcess& operator=(const GitProcess&) = delete;
  ~GitProcess();

  /// All that a command prints; nothing if it fails.
  static std::optional<std::string> outputOf(const std::filesystem::path& folder,
                                             std::vector<std::string> arguments);

  void send(std::string_view text) const;
  /// These give less if git has ended.
  std::string receive(std::size_t count);
  std::string receiveLine();

 private:
  /// Whether it succeeded.
  bool finish();

  pid_t child_ = -1;
  std::FILE* stream_ = nullptr;
};

}  // namespace worldc
