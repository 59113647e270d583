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

/// A document and its longest run.
struct Layout {
  std::string_view text;
  const Outline& outline;
  std::vector<std::size_t> siblings;
  ElementRange run;
  std::size_t runEndOffset = 0;  ///< Of the first markup after the run.

  /// Where a sibling starts, or the run ends.
  std::size_t offsetOf(std::size_t element) const {
    return element == run.end ? runEndOffset : outline.elements[element].offset;
  }
};

Layout layOut(std::string_view text, const Outline& outline,
              std::span<const std::string_view> repeatable);

/// Parts of `layout.siblings`. There is a single one, which may be empty, unless the document is
/// large and mostly one run.
std::vector<std::span<const std::size_t>> slicesOf(const Layout& layout);

/// A stretch of the text that Xerces is given.
struct Piece {
  std::string_view text;
  std::size_t sourceOffset;  ///< Where it starts, or where it was put in.
  bool inserted;
};

/// The text between two offsets, with the outline's edits made.
std::vector<Piece> piecesOf(const Layout& layout, std::size_t from, std::size_t to);

/// One document for Xerces: the original, less some siblings of the run.
struct Share {
  ElementRange run;
  ElementRange slice;
  std::vector<ElementRange> absent;  ///< In order; no two touch.
  std::vector<Piece> pieces;

  /// Head and tail appear in every share, and the first share fills them in.
  bool owns(std::size_t element) const {
    return slice.contains(element) || (slice.first == run.first && !run.contains(element));
  }

  /// The first element at or after `element` that this share holds.
  std::size_t skipAbsent(std::size_t element) const;

  /// Where an offset into the pieces lies in the source.
  std::size_t sourceOffsetOf(std::size_t offset) const;
};

/// Head, tail and the slice, less the siblings that are `spared`.
Share shareOf(const Layout& layout, std::span<const std::size_t> slice,
              std::span<const ElementRange> spared = {});

}  // namespace worldc::xml
