#pragma once

// Xerces validates one document on one thread. To use more, a long run of repeatable siblings is
// cut into slices, and each slice is parsed between the document's own head and tail. Each share
// is then a whole document, and if all of them are valid, so is the original.

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "worldc/validator/xml/outline.h"

namespace worldc::xml {

/// Indexes into an outline's elements.
struct ElementRange {
  std::size_t first = 0;
  std::size_t end = 0;

  bool contains(std::size_t index) const { return index >= first && index < end; }
};

/// A stretch of the text that Xerces is given.
struct Piece {
  std::string_view text;
  std::size_t sourceOffset;  ///< Where it starts, or where it was put in.
  bool inserted;
};

/// One document for Xerces: the original, less the part of `run` that lies outside `slice`.
struct Share {
  ElementRange run;
  ElementRange slice;
  std::vector<Piece> pieces;

  /// Head and tail appear in every share, and the first share fills them in.
  bool owns(std::size_t element) const {
    return slice.contains(element) || (slice.first == run.first && !run.contains(element));
  }

  /// The first element at or after `element` that this share holds.
  std::size_t skipAbsent(std::size_t element) const {
    if (element == slice.end) {
      return run.end;
    }
    return element == run.first ? slice.first : element;
  }

  /// Where an offset into the pieces lies in the source.
  std::size_t sourceOffsetOf(std::size_t offset) const;
};

Share wholeDocument(std::string_view text, const Outline& outline);

/// A single share, unless the document is large and mostly one run.
std::vector<Share> shareOut(std::string_view text, const Outline& outline,
                            std::span<const std::string_view> repeatable, unsigned threads);

}  // namespace worldc::xml
