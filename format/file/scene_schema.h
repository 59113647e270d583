#pragma once

// Pairs the model's records with the structs of world.capnp, by name. Each field is looked up once
// and then reached by its offset, which is several times faster than Cap'n Proto's dynamic values.

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <capnp/any.h>
#include <capnp/schema.h>

#include "world.capnp.h"
#include "worldc/format/model/library.h"

namespace worldc {

/// Values that Cap'n Proto stores inline, and that therefore need a `Maybe` struct to be optional.
template <class T>
concept StoredInline = std::is_arithmetic_v<T> || std::is_enum_v<T>;

struct StoredStruct {
  StoredStruct() = default;
  explicit StoredStruct(capnp::StructSchema type);

  capnp::StructSchema schema;
  std::uint32_t unionOffset = 0;  ///< Of its discriminant, in units of 16 bits.
};

struct StoredField {
  std::uint32_t offset = 0;  ///< In units of its own size.
  std::uint16_t bits = 0;    ///< 0 for a pointer.
  std::uint16_t discriminant = 0;
  StoredStruct inner;  ///< If it is a struct, or a list of them.
};

std::vector<StoredField> storedFieldsNamed(capnp::StructSchema schema,
                                           std::span<const std::string_view> names);

/// The stored field for each field of a record, in the record's order.
template <Record T>
const std::vector<StoredField>& storedFields(const T& /*record*/, const StoredStruct& type) {
  static const std::vector<StoredField> fields = storedFieldsNamed(type.schema, kFieldNames<T>);
  return fields;
}

/// The union member for each alternative of a variant, in the variant's order.
template <class... Alternatives>
const std::vector<StoredField>& storedFields(const std::variant<Alternatives...>& /*choice*/,
                                             const StoredStruct& type) {
  static const std::vector<StoredField> fields =
      storedFieldsNamed(type.schema, words(Alternatives::kName...));
  return fields;
}

/// The one field of a `Maybe` struct.
template <StoredInline T>
const StoredField& storedField(const std::optional<T>& /*maybe*/, const StoredStruct& type) {
  static const StoredField field = storedFieldsNamed(type.schema, words("value")).front();
  return field;
}

/// The number that stands for an inline value.
template <StoredInline T>
constexpr auto storedNumber(T value) {
  if constexpr (Vocabulary<T>) {
    return static_cast<std::uint16_t>(value);
  } else if constexpr (std::is_enum_v<T>) {
    return static_cast<std::underlying_type_t<T>>(value);
  } else {
    return value;
  }
}

/// What a list of these is a list of in Cap'n Proto.
template <class T>
struct StoredItem {
  using Type = capnp::AnyStruct;
};
template <>
struct StoredItem<double> {
  using Type = double;
};
template <class Item>
struct StoredItem<Ref<Item>> {
  using Type = std::uint32_t;
};
template <>
struct StoredItem<std::string> {
  using Type = capnp::Text;
};
template <>
struct StoredItem<Url> {
  using Type = capnp::Text;
};

}  // namespace worldc
