#include "worldc/cli/lsp/channel.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include "worldc/format/support/failure.h"
#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"

namespace worldc::lsp {
namespace {

constexpr std::size_t kLongestHeaders = 1024;

bool waitFor(int descriptor, short event, int milliseconds) {
  pollfd wanted{descriptor, event, 0};
  return ::poll(&wanted, 1, milliseconds) > 0;
}

/// Just past the empty line that ends the headers.
std::optional<std::size_t> findContentStart(std::string_view buffer, std::size_t lineEnd) {
  const std::string_view headers = buffer.substr(lineEnd, kLongestHeaders);
  const std::size_t before = std::min(headers.find("\n\r\n"), headers.find("\n\n"));
  return before == std::string_view::npos
             ? std::nullopt
             : std::optional(lineEnd + headers.find('\n', before + 1) + 1);
}

}  // namespace

bool Channel::read(std::chrono::milliseconds patience) {
  if (closed_ || !waitFor(input_, POLLIN, static_cast<int>(patience.count()))) {
    return false;
  }
  buffer_.erase(0, taken_);
  searched_ -= std::min(searched_, taken_);
  taken_ = 0;
  std::array<char, 1 << 16> block;
  const ssize_t count = ::read(input_, block.data(), block.size());
  if (count <= 0) {
    closed_ = count == 0 || (errno != EINTR && errno != EAGAIN);
    return false;
  }
  buffer_.append(block.data(), static_cast<std::size_t>(count));
  return true;
}

std::optional<Channel::Header> Channel::findHeader(std::size_t from) const {
  constexpr std::string_view kLabel = "content-length:";
  constexpr std::size_t kLongestLine = 64;
  for (std::size_t end = buffer_.find('\n', from); end != std::string::npos;
       end = buffer_.find('\n', end + 1)) {
    const std::size_t start = end - std::min(end - taken_, kLongestLine);
    const std::string_view line = std::string_view(buffer_).substr(start, end - start);
    const std::size_t value = line.find_last_not_of("0123456789 \t\r") + 1;
    if (value >= kLabel.size() &&
        equalIgnoringCase(line.substr(value - kLabel.size(), kLabel.size()), kLabel)) {
      return Header{start + value - kLabel.size(), end,
                    parseNumber<std::uint32_t>(trim(line.substr(value))).value_or(0)};
    }
  }
  return std::nullopt;
}

std::optional<std::string> Channel::take() {
  const std::optional<Header> header = findHeader(taken_);
  if (!header) {
    taken_ = std::max(taken_, buffer_.size() - std::min(buffer_.size(), kLongestHeaders));
    return std::nullopt;
  }
  const std::optional<Header> next = findHeader(std::max(header->lineEnd + 1, searched_));
  const std::optional<std::size_t> start = findContentStart(buffer_, header->lineEnd);
  const std::size_t available = next ? next->start : buffer_.size();
  if (!next && (!start || *start + header->contentLength > available)) {
    searched_ = buffer_.size();
    return std::nullopt;
  }
  const std::size_t from = std::min(start.value_or(available), available);
  taken_ = std::min(from + header->contentLength, available);
  searched_ = 0;
  return buffer_.substr(from, taken_ - from);
}

void Channel::send(std::string_view content) const {
  const std::string message = fmt::format("Content-Length: {}\r\n\r\n{}", content.size(), content);
  for (std::string_view rest = message; !rest.empty();) {
    if (const ssize_t count = ::write(output_, rest.data(), rest.size()); count >= 0) {
      rest.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno == EAGAIN || errno == EINTR) {
      waitFor(output_, POLLOUT, -1);
    } else {
      throw Failure(fmt::format("cannot write to the editor: {}", std::strerror(errno)));
    }
  }
}

}  // namespace worldc::lsp
