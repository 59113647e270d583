#include "worldc/validator/schema/schema.h"

#include <algorithm>

#include "worldc/format/support/text.h"

namespace worldc::schema {

using syntax::Namespace;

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

void Schema::index() {
  std::size_t idCount = 1;
  const auto enter = [&](Namespace space, auto& rule, auto& rulesById) {
    const auto [entry, added] = (space == Namespace::Sim ? simIds_ : ownIds_)
                                    .try_emplace(rule.name, static_cast<NameId>(idCount));
    idCount += added ? 1 : 0;
    rule.id = entry->second;
    rulesById.resize(idCount);
    rulesById[rule.id] = &rule;
  };
  for (SchemaType& type : types) {
    typesByName_.emplace(type.name, &type);
    for (std::size_t slot = 0; slot < type.slots.size(); ++slot) {
      for (ElementRule& choice : type.slots[slot].choices) {
        choice.slot = slot;
        enter(choice.space, choice, type.childrenById);
      }
    }
    for (std::size_t position = 0; position < type.attributes.size(); ++position) {
      type.attributes[position].position = position;
      enter(Namespace::Own, type.attributes[position], type.attributesById);
    }
  }
  typesByName_.erase("");
  for (SchemaType& type : types) {
    type.childrenById.resize(idCount);
    type.attributesById.resize(idCount);
  }
}

const SchemaType* Schema::findType(std::string_view name) const {
  const auto found = typesByName_.find(name);
  return found == typesByName_.end() ? nullptr : found->second;
}

NameId Schema::idOf(Namespace space, std::string_view name) const {
  const auto& ids = space == Namespace::Sim ? simIds_ : ownIds_;
  const auto found = ids.find(name);
  return found == ids.end() || space > Namespace::Sim ? 0 : found->second;
}

std::string_view typeNameOf(const syntax::Element& element) {
  return syntax::withoutPrefix(trim(element.attributeText("xsi:type")));
}

}  // namespace worldc::schema
