#pragma once

#include <algorithm>
#include <type_traits>

#include "worldc/compiler/tools/json_writer.h"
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

  /// An index into its list in the library.
  template <class Item>
  void write(Ref<Item> ref) {
    ref ? json_.number(ref.offset()) : json_.null();
  }

  template <class Item>
  void write(const std::vector<Ref<Item>>& refs) {
    writeItems<Ref<Item>>(refs, Layout::Inline);
  }

  void write(const Field& field) {
    json_.beginObject();
    writeField("name", field.name);
    writeField("type", field.type);
    json_.key("frames").beginArray();
    for (const Frame& frame : field.frames) {
      json_.beginObject(Layout::Inline);
      writeField("key", frame.key);
      json_.key("values");
      writeValues(field.type, frame);
      json_.end();
    }
    json_.end();
    json_.end();
  }

  /// A flat list, of numbers, strings or one texture.
  void writeValues(FieldType type, const Frame& frame) {
    json_.beginArray(Layout::Inline);
    const auto writeEach = [&](const auto& items) {
      std::for_each(items.begin(), items.end(), [&](const auto& item) { this->write(item); });
    };
    writeEach(frame.values.floats());
    writeEach(frame.values.ints());
    writeEach(frame.strings);
    for (const std::byte byte :
         scalarOf(type) == Scalar::Byte ? frame.values.bytes() : std::span<const std::byte>()) {
      type == FieldType::Byte ? write(std::to_integer<std::int8_t>(byte))
                              : write(std::to_integer<std::uint8_t>(byte));
    }
    if (frame.texture) {
      write(*frame.texture);
    }
    json_.end();
  }

  void write(const EmbeddedFile& file) {
    json_.beginObject(Layout::Inline);
    writeField("name", file.name);
    writeField("bytes", file.content.size());
    writeField("digest", file.content.digest().hex());
    json_.end();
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
    forEachField(record, [&]<class Member>(std::string_view, const Member&) {
      flat = flat && (std::is_scalar_v<Member> || std::is_same_v<Member, std::string> ||
                      std::is_same_v<Member, Url>);
    });
    return flat;
  }

  JsonWriter& json_;
  const EntityPaths& paths_;
};

}  // namespace worldc
