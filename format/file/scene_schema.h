#pragma once

// Pairs the model's records with the structs of world.capnp, by name.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <capnp/dynamic.h>
#include <kj/debug.h>

#include "world.capnp.h"
#include "worldc/format/model/record.h"

namespace worldc {

using StoredField = capnp::StructSchema::Field;

inline std::vector<StoredField> storedFieldsNamed(capnp::StructSchema schema,
                                                  std::span<const std::string_view> names) {
  KJ_ASSERT(schema.getFields().size() == names.size(), "the model and world.capnp disagree",
            schema.getShortDisplayName());
  std::vector<StoredField> fields;
  for (const std::string_view name : names) {
    fields.push_back(schema.getFieldByName(std::string(name).c_str()));
  }
  return fields;
}

/// The stored field for each field of a record, in the record's order.
template <Record T>
const std::vector<StoredField>& storedFields(const T& /*record*/, capnp::StructSchema schema) {
  static const std::vector<StoredField> fields = storedFieldsNamed(schema, kFieldNames<T>);
  return fields;
}

/// The union member for each alternative of a variant, in the variant's order.
template <class... Alternatives>
const std::vector<StoredField>& storedFields(const std::variant<Alternatives...>& /*choice*/,
                                             capnp::StructSchema schema) {
  static const std::vector<StoredField> fields =
      storedFieldsNamed(schema, words(Alternatives::kName...));
  return fields;
}

/// Values that Cap'n Proto stores inline, and that therefore need a `Maybe` struct to be optional.
template <class T>
concept StoredInline = std::is_arithmetic_v<T> || std::is_enum_v<T>;

}  // namespace worldc
