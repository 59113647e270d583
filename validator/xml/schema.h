#pragma once

// What an XSD allows, in plain terms, for telling authors what was expected.

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/validator/xml/tree.h"

namespace worldc::xml {

struct SchemaType;

struct ElementRule {
  Namespace space;
  std::string name;
  const SchemaType* type;
};

/// One place in the order of an element's children, which any of the choices may fill.
struct ChildSlot {
  std::vector<ElementRule> choices;
  bool required = false;
  bool repeats = false;
};

struct AttributeRule {
  std::string name;
  bool required = false;
  std::vector<std::string> values;  ///< Empty if any value will do.
};

struct SchemaType {
  std::string name;  ///< Empty if it is anonymous.
  const SchemaType* base = nullptr;
  bool abstract = false;
  std::vector<ChildSlot> slots;
  std::vector<AttributeRule> attributes;

  const ElementRule* findChild(Namespace space, std::string_view childName) const;
  const AttributeRule* findAttribute(std::string_view attributeName) const;
  bool isOrExtends(const SchemaType& other) const;
};

struct Schema {
  std::deque<SchemaType> types;
  std::vector<ElementRule> roots;

  const SchemaType* findType(std::string_view name) const;
};

}  // namespace worldc::xml
