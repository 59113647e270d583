#include "worldc/compiler/tools/results/run_record.h"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "worldc/compiler/tools/json_writer.h"
#include "worldc/format/support/csv.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"

namespace worldc::results {
namespace {

using OrderedJson = nlohmann::ordered_json;

/// A record nests three deep.
OrderedJson parseLine(std::string_view line) {
  return OrderedJson::parse(
      line, [](int depth, OrderedJson::parse_event_t /*event*/, const OrderedJson& /*parsed*/) {
        if (constexpr int kDeepest = 16; depth > kDeepest) {
          throw Failure("it is nested too deeply");
        }
        return true;
      });
}

RunRecord recordIn(std::string_view line) try {
  OrderedJson json = parseLine(line);
  RunRecord record{json.at("seed"), json.at("ticks"), json.at("entities"), json.at("hash")};
  const OrderedJson values = std::move(json["values"]);
  for (const auto& [key, value] : values.items()) {
    record.values.push_back(
        {key, value.is_number() ? Value(value.get<double>()) : Value(value.get<std::string>())});
  }
  const OrderedJson measures = std::move(json["measures"]);
  for (const auto& [name, value] : measures.items()) {
    record.measures.push_back(
        {name, value.is_null() ? std::nullopt : std::optional(value.get<double>())});
  }
  for (const OrderedJson& one : json["failed"]) {
    record.failed.push_back({one.at("expectation"), one.at("tick"), one.at("found")});
  }
  record.experiment = json.value("experiment", "");
  return record;
} catch (const OrderedJson::exception&) {
  throw Failure("it is not a whole result, as 'worldc run --format json' prints one");
}

void writeFailures(JsonWriter& json, const std::vector<RunRecord::Failed>& failures) {
  json.key("failed").beginArray();
  for (const auto& [expectation, tick, found] : failures) {
    json.beginObject();
    json.key("expectation").string(expectation);
    json.key("tick").number(tick);
    json.key("found").string(found);
    json.end();
  }
  json.end();
}

}  // namespace

Value valueOf(std::string_view text) {
  const std::optional<double> number = parseNumber<double>(text);
  return number ? Value(*number) : Value(std::string(text));
}

std::string textOf(const Value& value) {
  return std::visit([](const auto& one) { return fmt::format("{}", one); }, value);
}

void writeValue(JsonWriter& json, const Value& value) {
  if (const auto* number = std::get_if<double>(&value)) {
    json.number(*number);
  } else {
    json.string(std::get<std::string>(value));
  }
}

std::string jsonLineOf(const RunRecord& record) {
  StringSink line;
  JsonWriter json(line);
  json.beginObject(JsonWriter::Layout::Inline);
  json.key("seed").number(record.seed);
  json.key("ticks").number(record.ticks);
  json.key("entities").number(record.entities);
  json.key("hash").string(record.hash);
  if (!record.values.empty()) {
    json.key("values").beginObject();
    for (const auto& [key, value] : record.values) {
      writeValue(json.key(key), value);
    }
    json.end();
  }
  if (!record.measures.empty()) {
    json.key("measures").beginObject();
    for (const auto& [name, value] : record.measures) {
      value ? json.key(name).number(*value) : json.key(name).null();
    }
    json.end();
  }
  if (!record.failed.empty()) {
    writeFailures(json, record.failed);
  }
  if (!record.experiment.empty()) {
    json.key("experiment").string(record.experiment);
  }
  json.end();
  return std::move(line.text);
}

void readJsonLines(std::string_view text, std::string_view name,
                   const std::function<void(RunRecord)>& visit) {
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    try {
      if (!trim(line).empty()) {
        visit(recordIn(line));
      }
    } catch (const Failure& reason) {
      throw Failure(fmt::format("cannot use line {} of '{}': {}", number, name, reason.what()));
    }
  }
}

std::string csvHeaderOf(const RunRecord& record) {
  std::string row = "seed,ticks,entities,hash,failures";
  for (const auto& [key, value] : record.values) {
    appendTextCell(row, key);
  }
  for (const auto& [name, value] : record.measures) {
    appendTextCell(row, name);
  }
  return row + '\n';
}

std::string csvRowOf(const RunRecord& record) {
  std::string row = fmt::format("{},{},{},{},{}", record.seed, record.ticks, record.entities,
                                record.hash, record.failed.size());
  for (const auto& [key, value] : record.values) {
    appendTextCell(row, textOf(value));
  }
  for (const auto& [name, value] : record.measures) {
    appendTextCell(row, value ? textOf(*value) : "");
  }
  return row + '\n';
}

}  // namespace worldc::results
