#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace worldc {

/// The whole of a file, pipe or device, or nothing if it holds more than `limit` bytes.
/// The path `-` is standard input. Throws `Failure` if it cannot be read.
std::optional<std::string> readFile(const std::filesystem::path& path, std::uint64_t limit);

/// At most the first `count` bytes of a file. Throws `Failure` if it cannot be read.
std::string readFileStart(const std::filesystem::path& path, std::size_t count);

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
/// leaves the old one whole. Standard output (`-`), pipes and devices are written in place.
class OutputFile final : public Sink {
 public:
  /// Throws `Failure` if the destination cannot be written.
  explicit OutputFile(std::filesystem::path destination);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() override;

  void write(std::string_view bytes) override;
  void flush();
  /// The last call: makes the content durable and gives it its name.
  void commit();

 private:
  void openTemporary();
  void writeThrough(std::string_view bytes);
  [[noreturn]] void fail() const;

  std::filesystem::path destination_;
  std::filesystem::path replaced_;   ///< The destination, with links followed.
  std::filesystem::path temporary_;  ///< Empty when writing in place.
  int descriptor_ = -1;
  std::string buffer_;
};

}  // namespace worldc
