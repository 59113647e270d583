#pragma once

// The result of one run, as `worldc run --format json` prints it on a line.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace worldc {
class JsonWriter;
}

namespace worldc::results {

/// A swept value is a number if it reads as one.
using Value = std::variant<double, std::string>;

Value valueOf(std::string_view text);
std::string textOf(const Value& value);

struct RunRecord {
  struct Swept {
    std::string key;
    Value value;
    bool operator==(const Swept&) const = default;
  };
  struct Measured {
    std::string name;
    std::optional<double> value;
    bool operator==(const Measured&) const = default;
  };
  struct Failed {
    std::string expectation;
    std::uint64_t tick = 0;
    std::string found;
    bool operator==(const Failed&) const = default;
  };

  std::uint64_t seed = 0;
  std::uint64_t ticks = 0;
  std::uint64_t entities = 0;
  std::string hash;
  std::vector<Swept> values;
  std::vector<Measured> measures;
  std::vector<Failed> failed;
  std::string experiment;  ///< Equal for runs that can be compared. It may be unknown, and empty.
  bool operator==(const RunRecord&) const = default;
};

void writeValue(JsonWriter& json, const Value& value);

std::string jsonLineOf(const RunRecord& record);

/// Visits each line that is not blank. If one is not a record or `visit` throws `Failure`, throws a
/// `Failure` that mentions `name` and the line.
void readJsonLines(std::string_view text, std::string_view name,
                   const std::function<void(RunRecord)>& visit);

/// The header has the record's swept keys and the names of its measures.
std::string csvHeaderOf(const RunRecord& record);
std::string csvRowOf(const RunRecord& record);

}  // namespace worldc::results
