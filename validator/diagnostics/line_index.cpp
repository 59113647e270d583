#include "worldc/validator/diagnostics/line_index.h"

#include <algorithm>
#include <string_view>

#include "worldc/format/support/parallel.h"

namespace worldc {
namespace {

/// A byte can count this far, so the loops that count vectorise well.
constexpr std::size_t kCheckpointStep = 240;
constexpr std::size_t kBytesEachSide = 60;

constexpr bool isLineEnd(char c) { return c == '\n' || c == '\r'; }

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
  std::string line(head.begin(), std::ranges::find_if(head, isLineEnd));
  return line.size() == head.size() && head.size() < text.size() ? line + "..." : line;
}

/// The end of `text`, back to its last line end.
std::string lineTail(std::string_view text) {
  const std::size_t start =
      characterStart(text, text.size() - std::min(text.size(), kBytesEachSide));
  const std::string_view tail = text.substr(start);
  std::string line(std::find_if(tail.rbegin(), tail.rend(), isLineEnd).base(), tail.end());
  return line.size() == tail.size() && start > 0 ? "..." + line : line;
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

LineIndex::LineIndex(const Source& source, unsigned threads)
    : source_(source), checkpoints_(source.text.size() / kCheckpointStep + 1) {
  constexpr std::size_t kStepsPerTask = 8192;
  // Each step is first measured as if it started the text.
  parallelForRanges(
      checkpoints_.size() - 1, kStepsPerTask, threads, [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) {
          checkpoints_[i + 1] = advance({}, i * kCheckpointStep, (i + 1) * kCheckpointStep);
        }
      });
  for (std::size_t i = 1; i < checkpoints_.size(); ++i) {
    const Position before = checkpoints_[i - 1];
    Position& step = checkpoints_[i];
    step = {before.line + step.line - 1,
            step.line > 1 ? step.column : before.column + step.column - 1};
  }
}

LineIndex::Position LineIndex::advance(Position position, std::size_t from, std::size_t to) const {
  const char* const text = source_.text.data();
  const auto endsLine = [text](std::size_t i) {
    return static_cast<std::uint8_t>(
        static_cast<int>(text[i] == '\n') |
        (static_cast<int>(text[i] == '\r') & static_cast<int>(text[i + 1] != '\n')));
  };
  std::uint8_t lines = 0;
  for (std::size_t i = from; i < to; ++i) {
    lines = static_cast<std::uint8_t>(lines + endsLine(i));
  }
  if (lines > 0) {
    position = {position.line + lines, 1};
    for (from = to; endsLine(from - 1) == 0;) {
      --from;
    }
  }
  std::uint8_t characters = 0;
  for (std::size_t i = from; i < to; ++i) {
    characters = static_cast<std::uint8_t>(characters + (continuesCharacter(text[i]) ? 0 : 1));
  }
  return {position.line, position.column + characters};
}

LineIndex::Position LineIndex::positionAt(std::size_t offset) const {
  const std::size_t checkpoint = offset / kCheckpointStep;
  return advance(checkpoints_[checkpoint], checkpoint * kCheckpointStep, offset);
}

Region LineIndex::regionOf(const Place& place) const {
  const std::size_t from = std::min(place.offset, source_.text.size());
  const std::size_t to = std::min(from + place.length, source_.text.size());
  const Position start = positionAt(from);
  const Position end = to - from <= kCheckpointStep ? advance(start, from, to) : positionAt(to);
  return {start.line, start.column, end.line, end.column};
}

Location LineIndex::locate(const Place& place) const {
  const std::size_t offset = std::min(place.offset, source_.text.size());
  return {regionOf(place), source_.name, excerptOf(source_.text, offset, place.length)};
}

}  // namespace worldc
