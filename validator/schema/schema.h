#pragma once

// What an XSD allows, in plain terms: for finding each element's place in the schema, and for
// telling authors what was expected.

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "worldc/validator/syntax/tree.h"

namespace worldc::schema {

struct SchemaType;

/// Numbers a name that the schema declares, from 1. Every other name is 0.
using NameId = std::uint16_t;

struct ElementRule {
  syntax::Namespace space;
  std::string name;
  const SchemaType* type;
  std::string defaultText;
  NameId id = 0;
  std::size_t slot = 0;  ///< In its parent's type.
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
  NameId id = 0;
  std::size_t position = 0;  ///< In its type.
};

enum class Content : std::uint8_t { Empty, Text, Elements };

struct SchemaType {
  std::string name;  ///< Empty if it is anonymous, or of another namespace.
  const SchemaType* base = nullptr;
  bool abstract = false;
  Content content = Content::Text;
  std::vector<ChildSlot> slots;
  std::vector<AttributeRule> attributes;  ///< In order of name.
  std::vector<const ElementRule*> childrenById;
  std::vector<const AttributeRule*> attributesById;

  const ElementRule* findChild(syntax::Namespace space, std::string_view childName) const;
  const AttributeRule* findAttribute(std::string_view attributeName) const;
  bool isOrExtends(const SchemaType& other) const;
};

struct Schema {
  std::deque<SchemaType> types;
  std::vector<ElementRule> roots;

  /// Fills in the ids and the tables that go by them, once all the types are there.
  void index();

  const SchemaType* findType(std::string_view name) const;
  NameId idOf(syntax::Namespace space, std::string_view name) const;

 private:
  std::unordered_map<std::string_view, const SchemaType*> typesByName_;
  std::unordered_map<std::string_view, NameId> ownIds_;
  std::unordered_map<std::string_view, NameId> simIds_;
};

/// Whether it is an attribute that XSD itself defines for any element's content.
inline bool isKnownXsi(const syntax::QName& name) {
  return name.space == syntax::Namespace::Xsi &&
         (equalNames(name.name, "xsi:type") || name.name == "xsi:nil");
}

/// The element's `xsi:type` without its prefix; empty if it has none.
std::string_view typeNameOf(const syntax::Element& element);

}  // namespace worldc::schema
