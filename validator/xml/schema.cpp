#include "worldc/validator/xml/schema.h"

#include <algorithm>

namespace worldc::xml {

const ElementRule* SchemaType::findChild(Namespace space, std::string_view childName) const {
  for (const ChildSlot& slot : slots) {
    for (const ElementRule& choice : slot.choices) {
      if (choice.space == space && choice.name == childName) {
        return &choice;
      }
    }
  }
  return nullptr;
}

const AttributeRule* SchemaType::findAttribute(std::string_view attributeName) const {
  const auto found = std::ranges::find(attributes, attributeName, &AttributeRule::name);
  return found == attributes.end() ? nullptr : &*found;
}

bool SchemaType::isOrExtends(const SchemaType& other) const {
  return this == &other || (base != nullptr && base->isOrExtends(other));
}

const SchemaType* Schema::findType(std::string_view name) const {
  const auto found = std::ranges::find(types, name, &SchemaType::name);
  return found == types.end() || name.empty() ? nullptr : &*found;
}

}  // namespace worldc::xml
