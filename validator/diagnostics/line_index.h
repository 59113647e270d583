#pragma once

#include <cstddef>
#include <vector>

#include "worldc/validator/diagnostics/diagnostic.h"
#include "worldc/validator/source.h"

namespace worldc {

/// Turns offsets into lines and columns, in constant time even if the file is one long line.
/// LF, CRLF and CR each end a line.
class LineIndex {
 public:
  explicit LineIndex(const Source& source, unsigned threads = 1);

  Region regionOf(const Place& place) const;
  Location locate(const Place& place) const;

 private:
  struct Position {
    std::size_t line = 1;
    std::size_t column = 1;
  };

  Position positionAt(std::size_t offset) const;
  Position advance(Position position, std::size_t from, std::size_t to) const;

  const Source& source_;
  std::vector<Position> checkpoints_;  ///< At even steps through the text.
};

}  // namespace worldc
