#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace worldc::lsp {

/// Carries messages, each behind a `Content-Length` header, over two file descriptors.
///
/// No JSON can hold such a header, as a string cannot hold a line end. So after noise or a wrong
/// length, reading starts again at the next header, and no later message is lost.
class Channel {
 public:
  Channel(int input, int output) : input_(input), output_(output) {}

  /// Reads what has arrived, after waiting at most that long for it. False if nothing has.
  bool read(std::chrono::milliseconds patience = {});
  /// The content of the next message, if all of it has been read.
  std::optional<std::string> take();
  bool isClosed() const { return closed_; }

  /// Throws `Failure` if the other end has gone.
  void send(std::string_view content) const;

 private:
  struct Header {
    std::size_t start;
    std::size_t lineEnd;
    std::size_t contentLength;
  };

  /// The first whose line ends at or after `from`.
  std::optional<Header> findHeader(std::size_t from) const;

  int input_;
  int output_;
  bool closed_ = false;
  std::string buffer_;
  std::size_t taken_ = 0;
  std::size_t searched_ = 0;  ///< No second header lies before it.
};

}  // namespace worldc::lsp
