#include "worldc/compiler/editor/text.h"

#include <algorithm>
#include <cstring>

#include "worldc/validator/source.h"

namespace worldc::editor {
namespace {

/// The length of some text in each of the units that are in use.
struct Extent {
  std::size_t bytes = 0;
  std::size_t characters = 0;
  std::size_t codeUnits = 0;
};

bool startsWithAsciiWord(std::string_view text) {
  std::uint64_t word = 0;
  std::memcpy(&word, text.data(), sizeof word);
  return (word & 0x8080808080808080) == 0;
}

/// The longest run of whole characters that starts the text and has at most `most` of `unit`.
Extent measureStart(std::string_view text, std::size_t Extent::*unit, std::size_t most) {
  constexpr std::size_t kWord = sizeof(std::uint64_t);
  Extent extent;
  while (extent.bytes < text.size()) {
    const std::string_view rest = text.substr(extent.bytes);
    Extent step{1, 1, 1};
    if (rest.size() >= kWord && most - extent.*unit >= kWord && startsWithAsciiWord(rest)) {
      step = {kWord, kWord, kWord};
    } else {
      while (step.bytes < rest.size() && (rest[step.bytes] & 0xc0) == 0x80) {
        ++step.bytes;
      }
      step.codeUnits = step.bytes == 4 ? 2 : 1;
    }
    if (step.*unit > most - extent.*unit) {
      break;
    }
    extent = {extent.bytes + step.bytes, extent.characters + step.characters,
              extent.codeUnits + step.codeUnits};
  }
  return extent;
}

}  // namespace

Text::Text(std::string content)
    : content_(std::move(content)), lineStarts_(findLineStarts(0, content_.size())) {
  lineStarts_.insert(lineStarts_.begin(), 0);
}

/// Of the lines that follow a line end between the two offsets.
std::vector<std::size_t> Text::findLineStarts(std::size_t from, std::size_t to) const {
  std::vector<std::size_t> starts;
  const char* const text = content_.c_str();
  for (std::size_t at = from; at < to; ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n')) {
      starts.push_back(at + 1);
    }
  }
  return starts;
}

std::size_t Text::lineOf(std::size_t offset) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(lineStarts_, offset) -
                                  lineStarts_.begin() - 1);
}

std::string_view Text::line(std::size_t index) const {
  const std::size_t end = index + 1 < lineStarts_.size() ? lineStarts_[index + 1] : content_.size();
  const std::string_view whole =
      std::string_view(content_).substr(0, end).substr(lineStarts_[index]);
  return whole.substr(0, whole.find_last_not_of("\r\n") + 1);
}

std::size_t Text::offsetOf(Position position) const {
  if (position.line >= lineStarts_.size()) {
    return content_.size();
  }
  return lineStarts_[position.line] +
         measureStart(line(position.line), &Extent::codeUnits, position.character).bytes;
}

Position Text::positionOf(std::size_t offset) const {
  const std::size_t index = lineOf(offset);
  return {index, measureStart(line(index), &Extent::bytes, offset - lineStarts_[index]).codeUnits};
}

Position Text::positionOfColumn(std::size_t lineNumber, std::size_t column) const {
  if (lineNumber > lineStarts_.size()) {
    return positionOf(content_.size());
  }
  // Findings do not count a byte order mark, which some editors keep in the text.
  const std::size_t mark = lineNumber == 1 && content_.starts_with(kByteOrderMark) ? 1 : 0;
  return {lineNumber - 1,
          measureStart(line(lineNumber - 1), &Extent::characters, column - 1 + mark).codeUnits};
}

Range Text::rangeOf(const Region& region) const {
  return {positionOfColumn(region.line, region.column),
          positionOfColumn(region.endLine, region.endColumn)};
}

std::string_view Text::lineBefore(std::size_t offset) const {
  return std::string_view(content_).substr(0, offset).substr(lineStarts_[lineOf(offset)]);
}

std::string_view Text::lineEnd() const {
  return lineStarts_.size() == 1
             ? "\n"
             : std::string_view(content_).substr(0, lineStarts_[1]).substr(line(0).size());
}

void Text::apply(const TextEdit& edit) {
  const std::size_t from = offsetOf(std::min(edit.range.start, edit.range.end));
  const std::size_t to = offsetOf(std::max(edit.range.start, edit.range.end));
  content_.replace(from, to - from, edit.text);
  // An edit can join a CR before it to an LF.
  const std::size_t rescanned = from == 0 ? 0 : from - 1;
  const auto later = lineStarts_.erase(std::ranges::upper_bound(lineStarts_, rescanned),
                                       std::ranges::upper_bound(lineStarts_, to));
  const std::size_t end = from + edit.text.size();
  std::for_each(later, lineStarts_.end(), [&](std::size_t& start) { start = start - to + end; });
  const std::vector<std::size_t> added = findLineStarts(rescanned, end);
  lineStarts_.insert(later, added.begin(), added.end());
}

}  // namespace worldc::editor
