#pragma once

// Scans the text of a terrain grid: rows parted by `;`, and cells by `,`.

#include <cstddef>
#include <string_view>
#include <vector>

namespace worldc::veml {

/// The first cell with some fault, and how many have it. Rows and cells count from 1.
struct CellFault {
  std::size_t count = 0;
  std::size_t row = 0;
  std::size_t cell = 0;
  std::string_view text;

  void note(std::size_t atRow, std::size_t atCell, std::string_view cellText) {
    if (count++ == 0) {
      *this = {1, atRow, atCell, cellText};
    }
  }
  explicit operator bool() const { return count > 0; }
};

struct GridRow {
  std::string_view text;
  std::size_t cells = 0;
  bool endsInComma = false;
};

struct ScannedGrid {
  std::vector<float> values;  ///< Zero for an unreadable cell.
  std::vector<GridRow> rows;
  CellFault unreadable;
  CellFault outOfRange;
  std::string_view trailingSemicolon;
  bool pastLimit = false;  ///< The scan stopped at a side longer than the limit.
};

/// Values belong in 0 to `highest`. Every view in the result lies within `text`.
ScannedGrid scanGrid(std::string_view text, float highest, std::size_t maxSide,
                     unsigned threads = 1);

}  // namespace worldc::veml
