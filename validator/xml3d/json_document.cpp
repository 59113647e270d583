#include "worldc/validator/xml3d/json_document.h"

#include <algorithm>
#include <limits>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "worldc/format/support/text.h"

namespace worldc::xml3d {
namespace {

using Json = nlohmann::json;

constexpr std::string_view kJsonVersion = "0.4.0";

/// Null if the value is no object, or has no such member.
const Json& memberOf(const Json& object, const char* key) {
  static const Json absent;
  return object.is_object() && object.contains(key) ? object.at(key) : absent;
}

template <class Number>
std::optional<Array> arrayOf(const Json& items) {
  constexpr double kLargest =
      std::is_integral_v<Number> ? 0x1p62 : std::numeric_limits<float>::max();
  std::vector<Number> values;
  values.reserve(items.size());
  for (const Json& item : items) {
    if (!item.is_boolean() && (!item.is_number() || std::abs(item.get<double>()) > kLargest)) {
      return std::nullopt;
    }
    const double number =
        item.is_boolean() ? static_cast<double>(item.get<bool>()) : item.get<double>() + 0.0;
    values.push_back(std::is_integral_v<Number>
                         ? static_cast<Number>(static_cast<std::int64_t>(number))
                         : static_cast<Number>(number));
  }
  return Array(std::move(values));
}

std::optional<Array> arrayOf(const Json& items, Scalar scalar) {
  switch (scalar) {
    case Scalar::Float32: return arrayOf<float>(items);
    case Scalar::Int32: return arrayOf<std::int32_t>(items);
    case Scalar::Byte: break;
  }
  return arrayOf<std::uint8_t>(items);
}

class JsonReader {
 public:
  JsonReader(const Source& source, Faults& faults) : source_(source), faults_(faults) {}

  JsonDocument read(const Json& root) && {
    const Json& data = memberOf(root, "data");
    if (memberOf(root, "version") != kJsonVersion) {
      refuse(placeOfKey("version"),
             fmt::format("the version of xml3d-json must be \"{}\"", kJsonVersion));
    } else if (!data.is_object()) {
      refuse(placeOfKey("format"), "the file has no object \"data\"");
    } else {
      for (const auto& [name, field] : data.items()) {
        readField(document_.names.emplace_back(name), field);
      }
    }
    return std::move(document_);
  }

 private:
  /// The parser keeps no positions, but a key is easily found again.
  Place placeOfKey(std::string_view key) const {
    const std::size_t at = source_.text.find(fmt::format("\"{}\"", key));
    return at == std::string::npos ? Place{&source_} : Place{&source_, at + 1, key.size()};
  }

  void refuse(const Place& place, std::string message) {
    document_.faulty = true;
    faults_.push_back({Code::BadJson, place, std::move(message)});
  }

  void readField(const std::string& name, const Json& field) {
    const Place place = placeOfKey(name);
    const Json& typeName = memberOf(field, "type");
    const auto type =
        typeName.is_string() ? meaningOf<FieldType>(typeName.get<std::string>()) : std::nullopt;
    if (!type || *type >= FieldType::String) {
      faults_.push_back(
          {Code::IgnoredValue, place,
           fmt::format("{} does not have a numeric type, and is ignored", quote(name))});
      return;
    }
    const Json& frames = memberOf(field, "seq");
    if (!frames.is_array()) {
      refuse(place, fmt::format("{} has no list \"seq\"", quote(name)));
      return;
    }
    for (const Json& frame : frames) {
      JsonValues read{{.name = name, .type = *type, .place = place}};
      if (const auto key = arrayOf<float>(
              Json::array({memberOf(frame, "key").is_number() ? frame.at("key") : Json(0)}))) {
        read.values.frame.key = key->floats().front();
      }
      if (readValue(memberOf(frame, "value"), read)) {
        document_.frames.push_back(std::move(read));
      } else {
        refuse(
            place,
            fmt::format(
                R"(a "value" of {} is neither a list of numbers nor {{"url", "byteOffset", "byteLength"}})",
                quote(name)));
      }
    }
  }

  static bool readValue(const Json& value, JsonValues& read) {
    if (value.is_array()) {
      const std::optional<Array> array = arrayOf(value, scalarOf(read.values.type));
      read.values.frame.values = array.value_or(Array());
      return array.has_value();
    }
    const Json& url = memberOf(value, "url");
    const Json& offset = memberOf(value, "byteOffset");
    const Json& length = memberOf(value, "byteLength");
    if (!url.is_string() || !length.is_number_unsigned() ||
        !(offset.is_null() || offset.is_number_unsigned())) {
      return false;
    }
    BufferSlice& slice = read.slice.emplace();
    slice.file = {url.get<std::string>(), read.values.place};
    slice.offset = offset.is_null() ? 0 : offset.get<std::uint64_t>();
    slice.length = length.get<std::uint64_t>();
    return true;
  }

  const Source& source_;
  Faults& faults_;
  JsonDocument document_;
};

}  // namespace

std::optional<JsonDocument> readJsonDocument(const Source& source, Faults& faults) {
  Json root;
  try {
    root = Json::parse(source.text);
  } catch (const Json::exception& error) {
    const auto* syntax = dynamic_cast<const Json::parse_error*>(&error);
    const std::size_t offset = syntax ? std::min(syntax->byte - 1, source.text.size()) : 0;
    faults.push_back({Code::BadJson,
                      {&source, offset},
                      syntax ? "the file is not valid JSON at this point"
                             : "the file has a number that is too large"});
    return JsonDocument{.faulty = true};
  }
  if (memberOf(root, "format") != "xml3d-json") {
    return std::nullopt;
  }
  return JsonReader(source, faults).read(root);
}

}  // namespace worldc::xml3d
