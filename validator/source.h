#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "worldc/validator/bytes.h"
#include "worldc/validator/syntax/tree.h"

namespace worldc {

inline constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

/// How a file's text was saved.
struct Encoding {
  static constexpr std::string_view kUtf8 = "UTF-8";

  std::string name{kUtf8};
  bool byteOrderMark = false;
};

/// A file as its author sees it. Places point into it, so it stays where it is made.
class Source {
 public:
  Source(std::string shownName, Bytes bytes)
      : name(std::move(shownName)), text(*bytes), storage_(std::move(bytes)) {}
  Source(std::string shownName, std::string bytes)
      : Source(std::move(shownName), shareBytes(std::move(bytes))) {}

  void replaceText(std::string replacement) {
    storage_ = shareBytes(std::move(replacement));
    text = *storage_;
  }

  std::string name;       ///< As findings show it.
  std::string_view text;  ///< Once decoded, UTF-8 with no byte order mark. A NUL follows it.
  Encoding encoding;
  syntax::Tree tree;  ///< Empty until it is parsed, and for a file that holds no markup.

 private:
  Bytes storage_;
};

/// A stretch of a source, in bytes.
struct Place {
  const Source* source = nullptr;
  std::size_t offset = 0;
  std::size_t length = 0;

  std::string_view text() const { return source->text.substr(offset, length); }
  Place start() const { return {source, offset}; }
  Place end() const { return {source, offset + length}; }
};

inline Place placeWithin(const Source& source, syntax::Span span) {
  return {&source, span.offset, span.length};
}

/// The place of `part`, which lies within the source's text or within a value of its tree.
inline Place placeWithin(const Source& source, std::string_view part) {
  const std::optional<syntax::Span> decoded = source.tree.spanOf(part);
  return decoded ? placeWithin(source, *decoded)
                 : Place{&source, static_cast<std::size_t>(part.data() - source.text.data()),
                         part.size()};
}

/// New text for a stretch of a source.
struct Replacement {
  Place place;
  std::string text;
};

}  // namespace worldc
