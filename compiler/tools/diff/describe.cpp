#include "worldc/compiler/tools/diff/describe.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/compiler/tools/json_writer.h"
#include "worldc/format/support/text.h"

namespace worldc::diff {
namespace {

std::string briefDigestOf(const Array& array) { return array.digest().hex().substr(0, 12); }

template <class Number>
Value valueOfReal(Number number) {
  return {std::isfinite(number) ? Value::Form::Json : Value::Form::Summary,
          fmt::format("{}", number + Number{0})};
}

Value called(std::string_view what, const std::string& name) {
  return {Value::Form::Summary,
          name.empty() ? fmt::format("unnamed {}", what) : fmt::format("{} #{}", what, name)};
}

}  // namespace

std::string shown(const Value& value) {
  if (value.form != Value::Form::Authored) {
    return value.form == Value::Form::Absent ? "none" : value.text;
  }
  StringSink quoted;
  JsonWriter(quoted).string(value.text);
  return std::move(quoted.text);
}

Value numberValue(double number) { return valueOfReal(number); }
Value numberValue(float number) { return valueOfReal(number); }

Value listValue(std::span<const Value> items) {
  Value list{Value::Form::Json, "["};
  for (const Value& item : items) {
    list.text.append(&item == items.data() ? "" : ", ").append(shown(item));
    if (item.form != Value::Form::Json && item.form != Value::Form::Authored) {
      list.form = Value::Form::Summary;
    }
  }
  list.text += ']';
  return list;
}

Value numberAt(const Array& array, FieldType type, std::size_t index) {
  if (array.scalar() == Scalar::Float32) {
    return numberValue(array.floats()[index]);
  }
  if (array.scalar() == Scalar::Int32) {
    return numberValue(static_cast<double>(array.ints()[index]));
  }
  const int byte = std::to_integer<int>(array.bytes()[index]);
  return numberValue(
      static_cast<double>(type == FieldType::Byte && byte > 127 ? byte - 256 : byte));
}

Value arrayValue(const Array& array, FieldType type) {
  constexpr std::size_t kMostShown = 16;
  if (array.size() > kMostShown) {
    return {Value::Form::Summary,
            fmt::format("{} ({})", countOf(array.size(), "number"), briefDigestOf(array))};
  }
  std::vector<Value> numbers;
  for (std::size_t i = 0; i < array.size(); ++i) {
    numbers.push_back(numberAt(array, type, i));
  }
  return listValue(numbers);
}

Value Describer::operator()(const std::vector<Extra>& extras) const {
  std::vector<Value> items(extras.size());
  std::ranges::transform(extras, items.begin(), [this](const Extra& extra) {
    return summary(extra.path + ": " + shown((*this)(extra)));
  });
  return listValue(items);
}

Value Describer::operator()(EntityIndex index) const {
  return index == EntityIndex::None ? Value() : summary(paths_.path(index));
}

Value Describer::operator()(const Grid& grid) const {
  return grid.values.empty()
             ? Value()
             : summary(fmt::format("{} of {} ({})", countOf(grid.rows, "row"),
                                   countOf(grid.columns, "cell"), briefDigestOf(grid.values)));
}

Value Describer::operator()(const Field& field) const {
  std::string text(wordFor(field.type));
  for (const Frame& frame : field.frames) {
    const Value content = frame.texture           ? (*this)(*frame.texture)
                          : frame.strings.empty() ? arrayValue(frame.values, field.type)
                                                  : (*this)(frame.strings);
    text += (frame.key == 0 ? " " : fmt::format(" at key {}: ", frame.key)) + shown(content);
  }
  return summary(std::move(text));
}

Value Describer::operator()(const EmbeddedFile& file) const {
  return summary(
      fmt::format("{} ({})", countOf(file.content.size(), "byte"), briefDigestOf(file.content)));
}

Value Describer::nameOf(const Material& material) { return called("material", material.name); }
Value Describer::nameOf(const Part& part) { return called("mesh", part.name); }
Value Describer::nameOf(const Asset& asset) { return called("asset", asset.name); }

}  // namespace worldc::diff
