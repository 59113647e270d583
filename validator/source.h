#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace worldc {

/// A file as its author sees it. Places point into it, so it stays where it is made.
struct Source {
  std::string name;  ///< As findings show it.
  std::string text;  ///< UTF-8, with no byte order mark.
};

/// A stretch of a source, in bytes.
struct Place {
  const Source* source = nullptr;
  std::size_t offset = 0;
  std::size_t length = 0;

  std::string_view text() const { return std::string_view(source->text).substr(offset, length); }
};

}  // namespace worldc
