#pragma once

// CSV as in RFC 4180.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace worldc {

/// Appends a comma and a user's text, which a spreadsheet will neither split nor evaluate.
void appendTextCell(std::string& row, std::string_view text);

/// Appends a comma and the shortest digits that read back exactly.
void appendNumberCell(std::string& row, double number);

struct CsvRow {
  std::size_t line = 0;  ///< Where it starts, from 1.
  std::vector<std::string> cells;
};

/// Trims the cells, and leaves out rows that have only empty ones. Throws `Failure` if a quotation
/// mark is never closed.
std::vector<CsvRow> parseCsv(std::string_view text, char separator);

}  // namespace worldc
