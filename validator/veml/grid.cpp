#include "worldc/validator/veml/grid.h"

#include <algorithm>

#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/decimal.h"

namespace worldc::veml {
namespace {

/// Counts in blocks that a byte can tally, so that the loop vectorises well.
std::size_t countCommas(std::string_view text) {
  constexpr std::size_t kBlock = 240;
  std::size_t total = 0;
  for (std::size_t start = 0; start < text.size(); start += kBlock) {
    std::uint8_t inBlock = 0;
    for (const char c : text.substr(start, kBlock)) {
      inBlock = static_cast<std::uint8_t>(inBlock + (c == ',' ? 1 : 0));
    }
    total += inBlock;
  }
  return total;
}

/// Finds the rows and their lengths, so that a grid past the limit is refused before it is read.
void findRows(std::string_view text, std::size_t maxSide, ScannedGrid& grid) {
  text = trim(text);
  if (text.ends_with(';')) {
    grid.trailingSemicolon = text.substr(text.size() - 1);
    text.remove_suffix(1);
  }
  for (std::size_t start = 0; start <= text.size() && !text.empty() && !grid.pastLimit;) {
    const std::size_t end = std::min(text.find(';', start), text.size());
    GridRow row{trim(text.substr(start, end - start))};
    row.endsInComma = row.text.ends_with(',');
    row.cells = countCommas(row.text) + (row.endsInComma ? 0 : 1);
    grid.rows.push_back(row);
    grid.pastLimit = row.cells > maxSide || grid.rows.size() > maxSide;
    start = end + 1;
  }
}

void scanRow(std::size_t number, float highest, float* values, ScannedGrid& grid) {
  const GridRow row = grid.rows[number - 1];
  const char* next = row.text.data();
  const char* const end = next + row.text.size();
  for (std::size_t cell = 1; cell <= row.cells; ++cell) {
    float value = 0;
    const char* stop = readShortDecimal(next, end, value);
    if (stop == nullptr || (stop != end && *stop != ',')) {
      stop = std::find(next, end, ',');
      const std::optional<float> parsed = parseNumber<float>({next, stop});
      value = parsed.value_or(0);
      if (!parsed) {
        grid.unreadable.note(number, cell, trim({next, stop}));
      }
    }
    if (value < 0 || value > highest) {
      grid.outOfRange.note(number, cell, trim({next, stop}));
    }
    *values++ = value;
    next = stop == end ? end : stop + 1;
  }
}

}  // namespace

ScannedGrid scanGrid(std::string_view text, float highest, std::size_t maxSide) {
  ScannedGrid grid;
  findRows(text, maxSide, grid);
  if (grid.pastLimit) {
    return grid;
  }
  std::size_t total = 0;
  for (const GridRow& row : grid.rows) {
    total += row.cells;
  }
  grid.values.resize(total);
  float* values = grid.values.data();
  for (std::size_t number = 1; number <= grid.rows.size(); ++number) {
    scanRow(number, highest, values, grid);
    values += grid.rows[number - 1].cells;
  }
  return grid;
}

}  // namespace worldc::veml
