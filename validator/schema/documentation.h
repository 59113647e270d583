#pragma once

// What the schemas' annotations tell authors. It is looked up on demand, and costs nothing before.

#include <string_view>
#include <vector>

#include "worldc/validator/schema/schema.h"

namespace worldc::schema {

/// Each part is empty where it does not apply. The texts last as long as the program.
struct Documentation {
  /// A few sentences, with names between backticks as in Markdown. Its type's if it has none.
  std::string_view text;
  /// Of a value, such as `number`, `url`, `color`, `reference` or `string`.
  std::string_view typeName;
  std::string_view defaultValue;
  /// A value if there is a `typeName`, and otherwise markup, in the language's latest version.
  std::string_view example;
  /// The value's vocabulary. Some types, such as `color`, take other values too.
  std::vector<std::string_view> words;
};

/// The rule or type must be the schema's own object, and not a copy.
Documentation documentationOf(const Schema& schema, const ElementRule& element);
Documentation documentationOf(const Schema& schema, const AttributeRule& attribute);
/// A simple type has documentation only if it has a name; ask about its element instead.
Documentation documentationOf(const Schema& schema, const SchemaType& type);

}  // namespace worldc::schema
