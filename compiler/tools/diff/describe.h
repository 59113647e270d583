#pragma once

#include <string>
#include <vector>

#include "worldc/compiler/tools/diff/change.h"
#include "worldc/format/model/paths.h"
#include "worldc/format/model/world.h"

namespace worldc::diff {

/// On one line: an author's text in double quotes, and `none` for what is absent.
std::string shown(const Value& value);

Value numberValue(double number);
Value numberValue(float number);
/// A JSON list if it can be.
Value listValue(std::span<const Value> items);
/// One of the numbers of a field of that type.
Value numberAt(const Array& array, FieldType type, std::size_t index);
/// The numbers themselves if they are few, and else their count and digest.
Value arrayValue(const Array& array, FieldType type);

/// Puts any part of one world into words. Of a record, it leaves out what has its default.
class Describer {
 public:
  Describer(const Library& library, const EntityPaths& paths) : library_(library), paths_(paths) {}

  template <Record T>
  Value operator()(const T& record) const {
    std::string text;
    forEachSetField(record, [&](std::string_view name, const auto& field) {
      text.append(text.empty() ? "" : ", ").append(name).append(": ").append(shown((*this)(field)));
    });
    return summary("{" + text + "}");
  }

  template <class... Alternatives>
  Value operator()(const std::variant<Alternatives...>& choice) const {
    const Value held = std::visit(*this, choice);
    return summary(std::string(alternativeName(choice)) +
                   (held.text == "{}" ? "" : " " + held.text));
  }

  template <class T>
  Value operator()(const std::optional<T>& maybe) const {
    return maybe ? (*this)(*maybe) : Value();
  }

  template <std::ranges::range Items>
  Value operator()(const Items& items) const {
    std::vector<Value> values;
    values.reserve(items.size());
    for (const auto& item : items) {
      values.push_back((*this)(item));
    }
    return listValue(values);
  }

  template <Vocabulary T>
  Value operator()(T word) const {
    return summary(std::string(wordFor(word)));
  }

  template <std::integral Integer>
  Value operator()(Integer number) const {
    return {Value::Form::Json, std::to_string(number)};
  }

  template <class Item>
  Value operator()(Ref<Item> ref) const {
    return ref ? nameOf(library_[ref]) : Value();
  }

  Value operator()(bool flag) const { return {Value::Form::Json, flag ? "true" : "false"}; }
  Value operator()(float number) const { return numberValue(number); }
  Value operator()(double number) const { return numberValue(number); }
  Value operator()(const std::string& text) const { return {Value::Form::Authored, text}; }
  Value operator()(const Url& url) const { return url.text.empty() ? Value() : (*this)(url.text); }
  Value operator()(Color color) const { return summary(toString(color)); }
  Value operator()(const Uuid& id) const { return summary(toString(id)); }
  Value operator()(const Vec2& v) const { return (*this)(std::array{v.x, v.y}); }
  Value operator()(const Vec3& v) const { return (*this)(std::array{v.x, v.y, v.z}); }
  Value operator()(const Quat& q) const { return (*this)(std::array{q.x, q.y, q.z, q.w}); }
  Value operator()(const Matrix& matrix) const { return (*this)(matrix.values); }
  Value operator()(const Extra& extra) const { return (*this)(extra.value); }
  Value operator()(const std::vector<Extra>& extras) const;
  Value operator()(EntityIndex index) const;
  Value operator()(const Array& array) const { return arrayValue(array, FieldType::UnsignedByte); }
  Value operator()(const Grid& grid) const;
  Value operator()(const Field& field) const;
  Value operator()(const EmbeddedFile& file) const;

  template <Record T, class Visit>
  static void forEachSetField(const T& record, Visit visit) {
    static const T kDefaults{};
    forEachFieldOfBoth(kDefaults, record, [&](auto name, const auto& usual, const auto& field) {
      if (!(field == usual)) {
        visit(name, field);
      }
    });
  }

  /// Calls `visit(name, fieldOfA, fieldOfB)` for each field.
  template <Record T, class Visit>
  static void forEachFieldOfBoth(const T& a, const T& b, Visit visit) {
    a.visitFields([&](const auto&... ofA) {
      b.visitFields([&](const auto&... ofB) {
        [[maybe_unused]] auto name = kFieldNames<T>.begin();
        (visit(*name++, ofA, ofB), ...);
      });
    });
  }

 private:
  static Value summary(std::string text) { return {Value::Form::Summary, std::move(text)}; }

  Value nameOf(const Field& field) const { return (*this)(field); }
  static Value nameOf(const Material& material);
  static Value nameOf(const Part& part);
  static Value nameOf(const Asset& asset);

  const Library& library_;
  const EntityPaths& paths_;
};

}  // namespace worldc::diff
