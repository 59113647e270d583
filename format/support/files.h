#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "worldc/format/support/temporary_file.h"

namespace worldc {

/// The whole of a file, pipe or device, or nothing if it holds more than `limit` bytes.
/// The path `-` is standard input. Throws `Failure` if it cannot be read.
std::optional<std::string> readFile(const std::filesystem::path& path, std::uint64_t limit);

/// At most the first `count` bytes of a file. Throws `Failure` if it cannot be read.
std::string readFileStart(const std::filesystem::path& path, std::size_t count);

/// The open descriptor that an output's name stands for: 1 for `-`, for `/dev/stdout` and for a
/// link to it, and N for `/dev/fd/N`.
std::optional<int> descriptorNamedBy(const std::filesystem::path& output);

/// Replaces a file as `OutputFile` does, unless it holds these bytes already: then it keeps its
/// time, and nothing that depends on it is rebuilt. Returns whether it wrote.
bool updateFile(const std::filesystem::path& path, std::string_view bytes);

/// Where text or bytes go, as they are made.
class Sink {
 public:
  virtual ~Sink() = default;
  /// Throws `Failure` if the bytes cannot be written.
  virtual void write(std::string_view bytes) = 0;
};

class StringSink final : public Sink {
 public:
  void write(std::string_view bytes) override { text.append(bytes); }

  std::string text;
};

/// A buffered file that replaces its destination only on `commit`, so that a failure or a kill
/// leaves the old one whole. Open descriptors, pipes and devices are written in place.
class OutputFile final : public Sink {
 public:
  /// Throws `Failure` if the destination cannot be written.
  explicit OutputFile(std::filesystem::path destination);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() override;

  void write(std::string_view bytes) override;
  void flush();
  /// Makes what has been written durable, which is the slow part of `commit`.
  void sync();
  /// The last call: makes the content durable and gives it its name.
  void commit() { commitWithSuffix(""); }
  /// Like `commit`, but the suffix is added to the name, so the destination stays as it was.
  void commitWithSuffix(std::string_view suffix);

  bool writesInPlace() const { return replaced_.empty(); }
  /// False if this user may not give the new file the old one's owner or extended attributes.
  bool keepsAccess() const { return keepsAccess_; }

 private:
  void openTemporary();
  void writeThrough(std::string_view bytes);
  [[noreturn]] void fail() const;

  std::filesystem::path destination_;
  std::filesystem::path replaced_;  ///< The destination, with links followed.
  TemporaryFile temporary_;
  int descriptor_ = -1;
  bool keepsAccess_ = true;
  std::string buffer_;
};

}  // namespace worldc
