#include "worldc/cli/run/settings_syntax.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "worldc/cli/terminal.h"
#include "worldc/format/support/csv.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

struct NumberRange {
  double first;
  double last;
  std::optional<double> step;  ///< Absent if it is not a number.
};

std::optional<NumberRange> rangeIn(std::string_view text) {
  const std::size_t dots = text.find("..");
  // In `0...5`, either number could own the third dot.
  if (dots == std::string_view::npos || text.substr(dots).starts_with("...")) {
    return std::nullopt;
  }
  const std::string_view rest = text.substr(dots + 2);
  const std::size_t colon = rest.find(':');
  const auto first = parseNumber<double>(text.substr(0, dots));
  const auto last = parseNumber<double>(rest.substr(0, colon));
  if (!first || !last) {
    return std::nullopt;
  }
  return NumberRange{
      *first, *last,
      colon == std::string_view::npos ? 1 : parseNumber<double>(rest.substr(colon + 1))};
}

/// Counts in whole units of the last decimal place, so that `0..1:0.1` has exactly 0.3, and 1.
void appendRange(std::vector<std::string>& values, std::string_view text,
                 const NumberRange& range) {
  constexpr double kMostValues = 1e6;
  constexpr double kMostUnits = 1e15;
  const double step = range.step.value_or(0);
  if (step <= 0 || range.last < range.first) {
    throw Failure(
        fmt::format("the range {} needs its lower end first, and a step above 0", quote(text)));
  }
  double unit = 1;
  const auto isWhole = [&](double number) { return std::round(number * unit) / unit == number; };
  while (unit < kMostUnits && !(isWhole(range.first) && isWhole(range.last) && isWhole(step))) {
    unit *= 10;
  }
  const double first = std::round(range.first * unit);
  const double stride = std::round(step * unit);
  const double steps = std::floor((std::round(range.last * unit) - first) / stride);
  if (!(steps + static_cast<double>(values.size()) < kMostValues)) {
    throw Failure(fmt::format("the range {} has more than {} values", quote(text), kMostValues));
  }
  for (int i = 0; i <= static_cast<int>(steps); ++i) {
    values.push_back(fmt::format("{}", (first + i * stride) / unit));
  }
}

std::uint64_t seedIn(const std::string& cell, std::size_t line) {
  const auto seed = parseNumber<std::uint64_t>(cell);
  if (!seed) {
    throw Failure(fmt::format("the seed at line {}, {}, is not a whole number", line, quote(cell)));
  }
  return *seed;
}

/// Spreadsheets use a semicolon in countries that have a decimal comma, and a tab when pasted from.
char separatorOf(std::string_view text) {
  const std::string_view header = trim(text).substr(0, trim(text).find_first_of("\r\n"));
  const std::size_t at = header.find_first_of(",;\t");
  return at == std::string_view::npos ? ',' : header[at];
}

}  // namespace

std::pair<std::string_view, std::string_view> splitAround(std::string_view text,
                                                          std::string_view separator,
                                                          std::string_view form) {
  const std::size_t at = text.rfind(separator);
  if (at == std::string_view::npos) {
    throw Failure(fmt::format("{} is not of the form {}", quote(text), form));
  }
  return {text.substr(0, at), text.substr(at + separator.size())};
}

sim::Setting parseSetting(std::string_view text) {
  const auto [key, value] = splitAround(text, "=", "KEY=VALUE");
  return {std::string(key), std::string(value)};
}

bool isRange(std::string_view value) { return rangeIn(value).has_value(); }

sim::Sweep parseSweep(std::string_view text) {
  const auto [key, list] = splitAround(text, "=", "KEY=V1,V2,...");
  sim::Sweep sweep{std::string(key)};
  for (const std::string_view item : split(list, ',')) {
    if (const auto range = rangeIn(item)) {
      appendRange(sweep.values, trim(item), *range);
    } else {
      sweep.values.emplace_back(trim(item));
    }
  }
  return sweep;
}

sim::SettingsTable parseSettingsTable(std::string_view text) {
  if (constexpr std::string_view kByteOrderMark = "\ufeff"; text.starts_with(kByteOrderMark)) {
    text.remove_prefix(kByteOrderMark.size());
  }
  if (text.find('\0') != std::string_view::npos) {
    throw Failure("it is not UTF-8 text; save it as CSV in UTF-8");
  }
  const std::vector<CsvRow> rows = parseCsv(text, separatorOf(text));
  if (rows.size() < 2) {
    throw Failure("it needs a header of keys, such as guard:patrol.speed, and a row for each run");
  }
  std::vector<std::string> header = rows.front().cells;
  while (header.back().empty()) {
    header.pop_back();
  }
  const auto isSeed = [](const std::string& name) { return equalIgnoringCase(name, "seed"); };
  const auto isKey = [](const std::string& name) {
    return name.find_first_of(":.") != std::string::npos;
  };
  sim::SettingsTable table;
  std::ranges::copy_if(header, std::back_inserter(table.keys), isKey);
  if (table.keys.empty() && std::ranges::none_of(header, isSeed)) {
    throw Failure("its first row must be a header of keys, such as guard:patrol.speed");
  }
  for (const std::string& name : header) {
    if (!isKey(name) && !isSeed(name)) {
      log(fmt::format("worldc: note: the column {} is not a key, and is ignored\n",
                      inert(quote(name))));
    }
  }
  for (const auto& [line, cells] : std::span(rows).subspan(1)) {
    if (cells.size() < header.size() ||
        !std::ranges::all_of(std::span(cells).subspan(header.size()), &std::string::empty)) {
      throw Failure(fmt::format(
          "line {} has {}, but the header has {}; a value with a comma in it needs quotation marks",
          line, countOf(cells.size(), "cell"), header.size()));
    }
    sim::SettingsTable::Row& row = table.rows.emplace_back();
    for (std::size_t i = 0; i < header.size(); ++i) {
      if (isSeed(header[i])) {
        row.seed = seedIn(cells[i], line);
      } else if (isKey(header[i])) {
        row.values.push_back(cells[i]);
      }
    }
  }
  return table;
}

}  // namespace worldc::cli
