#include "worldc/validator/veml/grid_rules.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "worldc/validator/syntax/places.h"

namespace worldc::veml {
namespace {

/// The first row sets the length, unless no other row agrees with it: then the commonest does.
std::size_t usualLength(const std::vector<GridRow>& rows) {
  std::map<std::size_t, std::size_t> counts;
  for (const GridRow& row : rows) {
    ++counts[row.cells];
  }
  const auto [commonest, count] =
      *std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
  return counts[rows.front().cells] == 1 && count > 1 ? commonest : rows.front().cells;
}

bool holdsSeveralWords(std::string_view cell) { return std::ranges::any_of(cell, isSpace); }

class GridChecker {
 public:
  GridChecker(const GridSource& source, const ValueReader& values)
      : source_(source), values_(values) {}

  std::optional<Grid> check(ScannedGrid scanned) const {
    if (scanned.pastLimit) {
      values_.reportPart(Code::LimitExceeded, source_.value, scanned.rows.back().text,
                         fmt::format("one side of {} exceeds the limit of {} samples", source_.name,
                                     values_.context().limits.terrainSide),
                         "raise it with --max-terrain-side");
      return std::nullopt;
    }
    if (scanned.rows.empty()) {
      return Grid{};
    }
    reportCells(scanned);
    // Cells that are not parted as they should be say nothing about the grid's shape.
    if (holdsSeveralWords(scanned.unreadable.text) ||
        scanned.unreadable.count == scanned.values.size()) {
      return std::nullopt;
    }
    const std::size_t columns = usualLength(scanned.rows);
    if (!reportRows(scanned, columns)) {
      return std::nullopt;
    }
    return Grid{static_cast<std::uint32_t>(scanned.rows.size()),
                static_cast<std::uint32_t>(columns), Array(std::move(scanned.values))};
  }

 private:
  void report(Code code, const CellFault& fault, std::string message, std::string help) const {
    values_.report(Finding{code, placeOf(fault.text), std::move(message), std::move(help)}.repeated(
        fault.count));
  }

  Place placeOf(std::string_view part) const {
    return syntax::placeOf(values_.source(), source_.value, part);
  }

  std::vector<Replacement> removalOf(std::span<const std::string_view> parts) const {
    std::vector<Replacement> fix;
    for (const std::string_view part : parts) {
      fix.push_back({placeOf(part)});
    }
    return fix;
  }

  std::string cellName(const CellFault& fault) const {
    return fmt::format("row {}, cell {} of {}", fault.row, fault.cell, source_.name);
  }

  void reportUnreadable(const CellFault& fault) const {
    const std::string what =
        fault.text.empty() ? "empty" : fmt::format("{}, not a finite number", quote(fault.text));
    std::string help;
    if (holdsSeveralWords(fault.text)) {
      help = "separate cells with ',' and rows with ';'; spaces and line breaks are not separators";
    } else if (fault.text.ends_with(".png") || fault.text.ends_with(".jpg")) {
      help = "a grid must be a list of numbers, not an image";
    }
    report(Code::TerrainBadCell, fault, fmt::format("{} is {}", cellName(fault), what), help);
  }

  void reportCells(const ScannedGrid& scanned) const {
    if (scanned.unreadable) {
      reportUnreadable(scanned.unreadable);
    }
    if (const CellFault& fault = scanned.outOfRange) {
      report(source_.rangeCode, fault,
             fmt::format("{} is {}, outside 0 to {}", cellName(fault), fault.text, source_.highest),
             source_.rangeCode == Code::TerrainHeightRange
                 ? "heights are metres above the entity, up to the terrain's 'height'"
                 : "mask weights must be from 0 to 1");
    }
  }

  /// Whether all rows have the same length.
  bool reportRows(const ScannedGrid& scanned, std::size_t columns) const {
    CellFault ragged;
    CellFault emptyLast;
    CellFault trailing;
    std::vector<std::string_view> separators;
    for (std::size_t number = 1; number <= scanned.rows.size(); ++number) {
      const GridRow& row = scanned.rows[number - 1];
      if (row.endsInComma && row.cells + 1 == columns) {
        emptyLast.note(number, columns, row.text.substr(row.text.size()));
      } else if (row.cells != columns && !row.text.empty()) {
        ragged.note(number, row.cells, row.text);
      } else if (row.endsInComma) {
        trailing.note(number, row.cells,
                      separators.emplace_back(row.text.substr(row.text.size() - 1)));
      }
    }
    if (!scanned.trailingSemicolon.empty()) {
      trailing.note(scanned.rows.size(), columns,
                    separators.emplace_back(scanned.trailingSemicolon));
    }
    if (emptyLast) {
      reportUnreadable(emptyLast);
    }
    if (ragged) {
      report(Code::TerrainRaggedRow, ragged,
             fmt::format("row {} of {} has {}, not {}", ragged.row, source_.name,
                         countOf(ragged.cell, "cell"), columns),
             "all rows must have the same length; ',' separates cells and ';' separates rows");
    }
    if (trailing) {
      values_.report(Finding{Code::TerrainTrailingSeparator, placeOf(trailing.text),
                             fmt::format("row {} of {} has a trailing {}", trailing.row,
                                         source_.name, quote(trailing.text)),
                             "remove it: WebVerse reads an empty cell after it, and fails"}
                         .breaking(Player::Webverse)
                         .fixedBy(removalOf(separators))
                         .repeated(trailing.count));
    }
    return !ragged && scanned.values.size() == scanned.rows.size() * columns;
  }

  const GridSource& source_;
  const ValueReader& values_;
};

}  // namespace

std::optional<Grid> checkGrid(const GridSource& source, ScannedGrid scanned,
                              const ValueReader& values) {
  return GridChecker(source, values).check(std::move(scanned));
}

}  // namespace worldc::veml
