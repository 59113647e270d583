#include "worldc/validator/diagnostics/line_index.h"

#include <algorithm>
#include <string_view>

namespace worldc {
namespace {

constexpr std::size_t kCheckpointStep = 512;
constexpr std::size_t kBytesEachSide = 60;
constexpr std::string_view kLineEnds = "\r\n";

constexpr bool continuesCharacter(char c) { return (static_cast<unsigned char>(c) & 0xc0) == 0x80; }

std::size_t characterStart(std::string_view text, std::size_t offset) {
  while (offset > 0 && offset < text.size() && continuesCharacter(text[offset])) {
    --offset;
  }
  return offset;
}

/// The start of `text`, as far as its first line end.
std::string lineHead(std::string_view text) {
  const std::string_view head = text.substr(0, characterStart(text, kBytesEachSide));
  const std::size_t end = head.find_first_of(kLineEnds);
  const bool cut = end == std::string_view::npos && head.size() < text.size();
  return std::string(head.substr(0, end)) + (cut ? "..." : "");
}

/// The end of `text`, back to its last line end.
std::string lineTail(std::string_view text) {
  const std::size_t start =
      characterStart(text, text.size() - std::min(text.size(), kBytesEachSide));
  const std::string_view tail = text.substr(start);
  const std::size_t end = tail.find_last_of(kLineEnds);
  if (end != std::string_view::npos) {
    return std::string(tail.substr(end + 1));
  }
  return (start > 0 ? "..." : "") + std::string(tail);
}

Excerpt excerptOf(std::string_view text, std::size_t offset, std::size_t length) {
  const std::string_view marked = text.substr(offset, length);
  Excerpt excerpt{lineTail(text.substr(0, offset)), lineHead(marked)};
  if (excerpt.marked == marked) {
    excerpt.after = lineHead(text.substr(offset + marked.size()));
  }
  return excerpt;
}

}  // namespace

LineIndex::LineIndex(const Source& source) : source_(source), checkpoints_(1) {
  for (std::size_t end = kCheckpointStep; end <= source.text.size(); end += kCheckpointStep) {
    checkpoints_.push_back(advance(checkpoints_.back(), end - kCheckpointStep, end));
  }
}

LineIndex::Position LineIndex::advance(Position position, std::size_t from, std::size_t to) const {
  const std::string& text = source_.text;
  for (std::size_t i = from; i < to; ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) {
      position = {position.line + 1, 1};
    } else if (!continuesCharacter(text[i])) {
      ++position.column;
    }
  }
  return position;
}

LineIndex::Position LineIndex::positionAt(std::size_t offset) const {
  const std::size_t checkpoint = offset / kCheckpointStep;
  return advance(checkpoints_[checkpoint], checkpoint * kCheckpointStep, offset);
}

Location LineIndex::locate(const Place& place) const {
  const std::size_t offset = std::min(place.offset, source_.text.size());
  const Position start = positionAt(offset);
  const Position end = positionAt(std::min(offset + place.length, source_.text.size()));
  return {source_.name, start.line, start.column, excerptOf(source_.text, offset, place.length),
          end.line,     end.column};
}

}  // namespace worldc
