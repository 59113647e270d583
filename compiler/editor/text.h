#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/validator/diagnostics/diagnostic.h"
#include "worldc/validator/syntax/tree.h"

namespace worldc::editor {

using Path = std::filesystem::path;
using syntax::Span;

/// As editors count: from 0, and in UTF-16 code units along the line.
struct Position {
  std::size_t line = 0;
  std::size_t character = 0;

  auto operator<=>(const Position&) const = default;
};

struct Range {
  Position start;
  Position end;

  bool touches(const Range& other) const { return start <= other.end && other.start <= end; }
  bool operator==(const Range&) const = default;
};

struct FileRange {
  Path file;
  Range range;

  bool operator==(const FileRange&) const = default;
};

struct TextEdit {
  Range range;
  std::string text;

  bool operator==(const TextEdit&) const = default;
};

/// A cursor just after a word is still on it.
inline bool touches(Span span, std::size_t offset) {
  return span.offset <= offset && offset <= span.end();
}

/// UTF-8 with an index of its lines. LF, CRLF and CR each end one.
class Text {
 public:
  Text() = default;
  explicit Text(std::string content);

  const std::string& content() const { return content_; }

  /// A position past the end of its line, or of the text, is taken for that end.
  std::size_t offsetOf(Position position) const;
  Position positionOf(std::size_t offset) const;
  Range rangeOf(Span span) const { return {positionOf(span.offset), positionOf(span.end())}; }
  Range rangeOf(const Region& region) const;

  /// The part of its line that comes before the offset.
  std::string_view lineBefore(std::size_t offset) const;
  /// What ends the first line.
  std::string_view lineEnd() const;

  void apply(const TextEdit& edit);

 private:
  std::size_t lineOf(std::size_t offset) const;
  /// Without its line end.
  std::string_view line(std::size_t index) const;
  Position positionOfColumn(std::size_t lineNumber, std::size_t column) const;
  std::vector<std::size_t> findLineStarts(std::size_t from, std::size_t to) const;

  std::string content_;
  std::vector<std::size_t> lineStarts_{0};
};

}  // namespace worldc::editor
