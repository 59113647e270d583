#include "worldc/cli/run/results.h"

#include <fmt/core.h>

#include "worldc/compiler/tools/json_writer.h"
#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

void writeSweptValues(JsonWriter& json, std::span<const sim::Setting> swept) {
  json.key("values").beginObject();
  for (const auto& [key, value] : swept) {
    if (const std::optional<double> number = parseNumber<double>(value)) {
      json.key(key).number(*number);
    } else {
      json.key(key).string(value);
    }
  }
  json.end();
}

void writeViolations(JsonWriter& json, std::span<const sim::Violation> violations) {
  json.key("failed").beginArray();
  for (const auto& [expectation, tick, found] : violations) {
    json.beginObject();
    json.key("expectation").string(expectation);
    json.key("tick").number(tick);
    json.key("found").string(found);
    json.end();
  }
  json.end();
}

}  // namespace

std::string formatResult(const sim::RunResult& result, OutputFormat format) {
  if (format == OutputFormat::Text) {
    return fmt::format("{}: {}, {}, hash {}\n", inert(sim::describeRun(result.seed, result.swept)),
                       countOf(result.ticks, "tick"), countOf(result.entities, "entity"),
                       result.hash.hex());
  }
  StringSink line;
  JsonWriter json(line);
  json.beginObject(JsonWriter::Layout::Inline);
  json.key("seed").number(result.seed);
  json.key("ticks").number(result.ticks);
  json.key("entities").number(result.entities);
  json.key("hash").string(result.hash.hex());
  if (!result.swept.empty()) {
    writeSweptValues(json, result.swept);
  }
  if (!result.violations.empty()) {
    writeViolations(json, result.violations);
  }
  json.end();
  return std::move(line.text);
}

std::string formatViolations(const sim::RunResult& result, const Palette& palette) {
  std::string lines;
  for (const auto& [expectation, tick, found] : result.violations) {
    const std::string message =
        fmt::format("{}, tick {}: expected {}, but {}", sim::describeRun(result.seed, result.swept),
                    tick, expectation, found);
    lines += fmt::format("{} {}\n", palette.paint(TextStyle::Red, "failed:"), inert(message));
  }
  return lines;
}

}  // namespace worldc::cli
