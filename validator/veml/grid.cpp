#include "worldc/validator/veml/grid.h"

#include <algorithm>

#include "worldc/format/support/large_buffers.h"
#include "worldc/format/support/numbers.h"
#include "worldc/format/support/parallel.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/decimal.h"
#include "worldc/validator/short_numbers.h"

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

/// Takes one cell of any form from the front of `rest`. `value` becomes 0 if that is no number.
bool takeCell(std::string_view& rest, float& value) {
  const char* const end = rest.data() + rest.size();
  const char* stop = readShortDecimal(rest.data(), end, value);
  bool readable = stop != nullptr && (stop == end || *stop == ',');
  if (!readable) {
    stop = std::find(rest.data(), end, ',');
    const std::optional<float> parsed = parseNumber<float>({rest.data(), stop});
    value = parsed.value_or(0);
    readable = parsed.has_value();
  }
  rest = {stop == end ? end : stop + 1, end};
  return readable;
}

/// Whether every cell is a number from 0 to `highest`.
bool readRow(std::string_view rest, float highest, std::span<float> values) {
  bool readable = true;
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    cell += readShortNumbers(rest, Separators::OneComma,
                             values.subspan(cell, values.size() - cell - 1));
    readable = takeCell(rest, values[cell]) && readable;
  }
  unsigned outOfRange = 0;
  for (const float value : values) {
    outOfRange += static_cast<unsigned>(value < 0) + static_cast<unsigned>(value > highest);
  }
  return readable && outOfRange == 0;
}

void noteFaults(std::size_t number, float highest, ScannedGrid& grid) {
  const GridRow row = grid.rows[number - 1];
  std::string_view rest = row.text;
  for (std::size_t cell = 1; cell <= row.cells; ++cell) {
    const std::string_view text = trim(rest.substr(0, rest.find(',')));
    float value = 0;
    if (!takeCell(rest, value)) {
      grid.unreadable.note(number, cell, text);
    }
    if (value < 0 || value > highest) {
      grid.outOfRange.note(number, cell, text);
    }
  }
}

}  // namespace

ScannedGrid scanGrid(std::string_view text, float highest, std::size_t maxSide, unsigned threads) {
  ScannedGrid grid;
  findRows(text, maxSide, grid);
  if (grid.pastLimit) {
    return grid;
  }
  std::vector<std::size_t> starts{0};
  for (const GridRow& row : grid.rows) {
    starts.push_back(starts.back() + row.cells);
  }
  reserveLarge(grid.values, starts.back());
  grid.values.resize(starts.back());
  std::vector<std::uint8_t> sound(grid.rows.size());
  parallelFor(grid.rows.size(), threads, [&](std::size_t row) {
    sound[row] = static_cast<std::uint8_t>(
        readRow(grid.rows[row].text, highest,
                std::span(grid.values).subspan(starts[row], grid.rows[row].cells)));
  });
  for (std::size_t row = 0; row < grid.rows.size(); ++row) {
    if (sound[row] == 0) {
      noteFaults(row + 1, highest, grid);
    }
  }
  return grid;
}

}  // namespace worldc::veml
