#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace worldc {

inline constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

/// How a file's text was saved.
struct Encoding {
  static constexpr std::string_view kUtf8 = "UTF-8";

  std::string name{kUtf8};
  bool byteOrderMark = false;
};

/// A file as its author sees it. Places point into it, so it stays where it is made.
struct Source {
  std::string name;  ///< As findings show it.
  std::string text;  ///< UTF-8, with no byte order mark.
  Encoding encoding;
};

/// A stretch of a source, in bytes.
struct Place {
  const Source* source = nullptr;
  std::size_t offset = 0;
  std::size_t length = 0;

  std::string_view text() const { return std::string_view(source->text).substr(offset, length); }
  Place start() const { return {source, offset}; }
  Place end() const { return {source, offset + length}; }
};

/// The place of `part`, which lies within the source's text.
inline Place placeWithin(const Source& source, std::string_view part) {
  return {&source, static_cast<std::size_t>(part.data() - source.text.data()), part.size()};
}

/// New text for a stretch of a source.
struct Replacement {
  Place place;
  std::string text;
};

}  // namespace worldc
