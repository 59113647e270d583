#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "worldc/format/model/record.h"
#include "worldc/validator/diagnostics/codes.h"

namespace worldc {

enum class Severity : std::uint8_t { Note, Warning, Error };
constexpr auto wordsOf(Severity /*tag*/) { return words("note", "warning", "error"); }

/// The source line around a location, cut short at both ends if it is long.
struct Excerpt {
  std::string before;
  std::string marked;
  std::string after;
};

/// Lines and columns count from 1, and columns count characters.
struct Region {
  std::size_t line = 1;
  std::size_t column = 1;
  std::size_t endLine = line;
  std::size_t endColumn = column;  ///< Just past the last character.
};

struct Location : Region {
  std::string file;
  Excerpt excerpt;
};

struct RelatedLocation {
  Location location;
  std::string message;
};

/// One step of a fix. Its offset and length count bytes of the text as UTF-8.
struct TextChange {
  std::size_t offset = 0;
  std::size_t length = 0;
  std::string text;
  Region region;
};

/// A finding, ready to print and independent of its source.
struct Diagnostic {
  Code code;
  Severity severity;
  std::string message;
  std::string help;
  Location location;
  std::vector<RelatedLocation> related;
  std::vector<TextChange> fix;  ///< In the finding's own file; empty if there is no safe repair.
  /// The tag, id or name of the innermost element around it that has one. Unlike a line, this
  /// stays when the file is edited elsewhere.
  std::string owner;
  std::size_t count = 1;  ///< Of the like faults that it stands for. The message says so too.
};

}  // namespace worldc
