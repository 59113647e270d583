#include "worldc/compiler/tools/results/summary_table.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/compiler/tools/json_writer.h"
#include "worldc/format/support/csv.h"
#include "worldc/format/support/text.h"

namespace worldc::results {
namespace {

using TableRow = std::vector<std::string>;

void appendStatistics(TableRow& row, const std::optional<Statistics>& statistics, Format format) {
  const Statistics shown = statistics.value_or(Statistics());
  forEachField(shown, [&](std::string_view /*name*/, double value) {
    if (format == Format::Text) {
      row.push_back(statistics ? fmt::format("{:.5g}", value) : "-");
    } else {
      row.push_back(statistics ? textOf(value) : "");
    }
  });
}

std::vector<TableRow> tableOf(const BatchSummary& summary, Format format) {
  TableRow header = summary.keys;
  header.insert(header.end(), {"runs", "failures"});
  if (!summary.measureNames.empty()) {
    header.insert(header.end(), {"measure", "count"});
    header.insert(header.end(), kFieldNames<Statistics>.begin(), kFieldNames<Statistics>.end());
  }
  std::vector<TableRow> table{header};
  for (const auto& [values, runs, failures, measures] : summary.groups) {
    TableRow start(values.size());
    std::ranges::transform(values, start.begin(), textOf);
    start.insert(start.end(), {std::to_string(runs), std::to_string(failures)});
    if (measures.empty()) {
      table.push_back(start);
    }
    for (std::size_t i = 0; i < measures.size(); ++i) {
      TableRow& row = table.emplace_back(start);
      row.insert(row.end(), {summary.measureNames[i], std::to_string(measures[i].count)});
      appendStatistics(row, measures[i].statistics, format);
    }
  }
  return table;
}

std::string aligned(std::vector<TableRow> table) {
  std::vector<std::size_t> widths(table.front().size());
  for (TableRow& row : table) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      row[i] = inert(row[i]);
      widths[i] = std::max(widths[i], row[i].size());
    }
  }
  std::string text;
  for (const TableRow& row : table) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += fmt::format("{:>{}}{}", row[i], widths[i], i + 1 < row.size() ? "  " : "\n");
    }
  }
  return text;
}

std::string asCsv(const std::vector<TableRow>& table) {
  std::string text;
  for (const TableRow& row : table) {
    std::string line;
    for (const std::string& cell : row) {
      appendTextCell(line, cell);
    }
    text.append(line, 1).push_back('\n');
  }
  return text;
}

void writeMeasure(JsonWriter& json, const BatchSummary::Measure& measure) {
  json.beginObject();
  json.key("count").number(measure.count);
  const Statistics shown = measure.statistics.value_or(Statistics());
  forEachField(shown, [&](std::string_view name, double value) {
    measure.statistics ? json.key(name).number(value) : json.key(name).null();
  });
  json.end();
}

std::string asJsonLines(const BatchSummary& summary) {
  StringSink lines;
  JsonWriter json(lines);
  for (const auto& [values, runs, failures, measures] : summary.groups) {
    json.beginObject(JsonWriter::Layout::Inline);
    json.key("values").beginObject();
    for (std::size_t i = 0; i < values.size(); ++i) {
      writeValue(json.key(summary.keys[i]), values[i]);
    }
    json.end();
    json.key("runs").number(runs);
    json.key("failures").number(failures);
    json.key("measures").beginObject();
    for (std::size_t i = 0; i < measures.size(); ++i) {
      writeMeasure(json.key(summary.measureNames[i]), measures[i]);
    }
    json.end();
    json.end();
  }
  return std::move(lines.text);
}

}  // namespace

std::string formatSummary(const BatchSummary& summary, Format format) {
  switch (format) {
    case Format::Json: return asJsonLines(summary);
    case Format::Csv: return asCsv(tableOf(summary, format));
    case Format::Text: break;
  }
  return aligned(tableOf(summary, format));
}

}  // namespace worldc::results
