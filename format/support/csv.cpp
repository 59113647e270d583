#include "worldc/format/support/csv.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include <fmt/core.h>

#include "worldc/format/support/failure.h"
#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"

namespace worldc {

void appendTextCell(std::string& row, std::string_view text) {
  const bool formula = text.find_first_of("=+-@\t\r") == 0 && !parseNumber<double>(text);
  const bool quoted = text.find_first_of(",;\"\t\r\n") != std::string_view::npos;
  row.append(quoted ? ",\"" : ",").append(formula ? "'" : "");
  for (const char c : text) {
    row.append(c == '"' ? 2 : 1, c);
  }
  row.append(quoted ? "\"" : "");
}

void appendNumberCell(std::string& row, double number) {
  std::array<char, 32> digits{','};
  const char* end = std::to_chars(&digits[1], digits.data() + digits.size(), number + 0.0).ptr;
  row.append(std::as_const(digits).data(), end);
}

std::vector<CsvRow> parseCsv(std::string_view text, char separator) {
  std::vector<CsvRow> rows;
  std::size_t line = 1;
  CsvRow row{line};
  std::string cell;
  bool isQuoted = false;
  const auto endCell = [&] { row.cells.emplace_back(trim(std::exchange(cell, {}))); };
  const auto endRow = [&] {
    endCell();
    if (!std::ranges::all_of(row.cells, &std::string::empty)) {
      rows.push_back(std::move(row));
    }
    row = {line};
  };
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const bool endsLine = c == '\n' || (c == '\r' && !text.substr(i + 1).starts_with('\n'));
    line += endsLine ? 1 : 0;
    if (isQuoted && text.substr(i).starts_with("\"\"")) {
      cell += text[i++];
    } else if (c == '"' && (isQuoted || trim(cell).empty())) {
      isQuoted = !isQuoted;
    } else if (isQuoted || (c != separator && !endsLine)) {
      cell += c;
    } else if (endsLine) {
      endRow();
    } else {
      endCell();
    }
  }
  if (isQuoted) {
    throw Failure(
        fmt::format("the row at line {} has a quotation mark that is never closed", row.line));
  }
  endRow();
  return rows;
}

}  // namespace worldc
