#pragma once

#include <type_traits>

#include "worldc/format/inspect/json_writer.h"
#include "worldc/format/model/paths.h"
#include "worldc/format/model/world.h"

namespace worldc {

/// Writes any part of the model as JSON. Entities are referred to by their paths.
class ModelJson {
 public:
  using Layout = JsonWriter::Layout;

  ModelJson(JsonWriter& json, const EntityPaths& paths) : json_(json), paths_(paths) {}

  /// Writes the record's fields into the object that is open.
  template <Record T>
  void writeFields(const T& record) {
    forEachField(record,
                 [&](std::string_view name, const auto& field) { this->writeField(name, field); });
  }

  template <class T>
  void writeField(std::string_view name, const T& value) {
    json_.key(name);
    write(value);
  }

  template <Record T>
  void write(const T& record) {
    json_.beginObject(kFieldNames<T>.size() <= kMostInlineFields && isFlat(record) ? Layout::Inline
                                                                                   : Layout::Block);
    writeFields(record);
    json_.end();
  }

  template <class... Alternatives>
  void write(const std::variant<Alternatives...>& choice) {
    json_.beginObject();
    json_.key("type").string(alternativeName(choice));
    std::visit([&](const auto& alternative) { writeFields(alternative); }, choice);
    json_.end();
  }

  template <class T>
  void write(const std::optional<T>& maybe) {
    maybe ? write(*maybe) : json_.null();
  }

  template <class T>
  void write(const std::vector<T>& items) {
    writeItems<T>(items, std::is_class_v<T> ? Layout::Block : Layout::Inline);
  }

  template <class T, std::size_t Size>
  void write(const std::array<T, Size>& items) {
    writeItems<T>(items, Layout::Inline);
  }

  template <Vocabulary T>
  void write(T word) {
    json_.string(wordFor(word));
  }

  template <class Number>
    requires std::is_arithmetic_v<Number>
  void write(Number number) {
    json_.number(number);
  }

  void write(bool flag) { json_.boolean(flag); }
  void write(const std::string& text) { json_.string(text); }
  void write(const Url& url) { url.text.empty() ? json_.null() : json_.string(url.text); }
  void write(Color color) { json_.string(toString(color)); }
  void write(const Uuid& id) { json_.string(toString(id)); }
  void write(EntityIndex index) {
    index == EntityIndex::None ? json_.null() : json_.string(paths_.path(index));
  }

  /// A list of rows.
  void write(const Grid& grid) {
    json_.beginArray();
    for (std::size_t row = 0; row < grid.rows; ++row) {
      writeItems(grid.values.floats().subspan(row * grid.columns, grid.columns), Layout::Inline);
    }
    json_.end();
  }

  template <class T>
  void writeItems(std::span<const T> items, Layout layout) {
    json_.beginArray(layout);
    for (const T& item : items) {
      write(item);
    }
    json_.end();
  }

 private:
  static constexpr std::size_t kMostInlineFields = 4;

  template <Record T>
  static bool isFlat(const T& record) {
    bool flat = true;
    forEachField(record, [&]<class Field>(std::string_view, const Field&) {
      flat = flat && (std::is_scalar_v<Field> || std::is_same_v<Field, std::string> ||
                      std::is_same_v<Field, Url>);
    });
    return flat;
  }

  JsonWriter& json_;
  const EntityPaths& paths_;
};

}  // namespace worldc
