#include <algorithm>
#include <map>

#include <xercesc/framework/psvi/XSAttributeDeclaration.hpp>
#include <xercesc/framework/psvi/XSAttributeUse.hpp>
#include <xercesc/framework/psvi/XSComplexTypeDefinition.hpp>
#include <xercesc/framework/psvi/XSElementDeclaration.hpp>
#include <xercesc/framework/psvi/XSModel.hpp>
#include <xercesc/framework/psvi/XSModelGroup.hpp>
#include <xercesc/framework/psvi/XSNamedMap.hpp>
#include <xercesc/framework/psvi/XSParticle.hpp>
#include <xercesc/framework/psvi/XSSimpleTypeDefinition.hpp>

#include "worldc/validator/schema/grammar_pool.h"
#include "worldc/validator/xerces.h"

namespace worldc::schema {
namespace {

using syntax::Namespace;
using xercesc::XSConstants;
using xercesc::XSParticle;

/// Xerces gives a null pointer for an empty list.
template <class List, class Visit>
void forEachIn(List* list, Visit visit) {
  for (XMLSize_t i = 0; list != nullptr && i < list->size(); ++i) {
    visit(list->elementAt(i));
  }
}

/// Understands the content models that our schemas use: sequences of elements and of choices.
class SchemaDescriber {
 public:
  explicit SchemaDescriber(std::string_view ownNamespace) : ownNamespace_(ownNamespace) {}

  Schema describe(xercesc::XSModel& model) && {
    auto& elements = *model.getComponents(XSConstants::ELEMENT_DECLARATION);
    for (XMLSize_t i = 0; i < elements.getLength(); ++i) {
      schema_.roots.push_back(
          ruleOf(static_cast<xercesc::XSElementDeclaration&>(*elements.item(i))));
    }
    auto& types = *model.getComponents(XSConstants::TYPE_DEFINITION);
    for (XMLSize_t i = 0; i < types.getLength(); ++i) {
      if (toUtf8(types.item(i)->getNamespace()) == ownNamespace_) {
        typeOf(static_cast<xercesc::XSTypeDefinition&>(*types.item(i)));
      }
    }
    schema_.index();
    return std::move(schema_);
  }

 private:
  ElementRule ruleOf(xercesc::XSElementDeclaration& element) {
    const bool own = toUtf8(element.getNamespace()) == ownNamespace_;
    const bool sim = toUtf8(element.getNamespace()) == syntax::kSimNamespace;
    const Namespace other = own ? Namespace::Own : Namespace::Foreign;
    return {sim ? Namespace::Sim : other, toUtf8(element.getName()),
            &typeOf(*element.getTypeDefinition()), toUtf8(element.getConstraintValue())};
  }

  const SchemaType& typeOf(xercesc::XSTypeDefinition& definition) {
    // By name, because Xerces's model holds a recursive type more than once.
    const std::string key = toUtf8(definition.getNamespace()) + " " + toUtf8(definition.getName());
    if (const auto known = described_.find(key); known != described_.end()) {
      return *known->second;
    }
    SchemaType& type = schema_.types.emplace_back();
    described_[key] = &type;
    if (!definition.getAnonymous() && toUtf8(definition.getNamespace()) == ownNamespace_) {
      type.name = toUtf8(definition.getName());
    }
    if (definition.getTypeCategory() != xercesc::XSTypeDefinition::COMPLEX_TYPE) {
      return type;
    }
    auto& complex = static_cast<xercesc::XSComplexTypeDefinition&>(definition);
    type.abstract = complex.getAbstract();
    type.content = contentOf(complex);
    if (complex.getDerivationMethod() == XSConstants::DERIVATION_EXTENSION) {
      type.base = &typeOf(*complex.getBaseType());
    }
    forEachIn(complex.getAttributeUses(),
              [&](xercesc::XSAttributeUse* use) { type.attributes.push_back(ruleOf(*use)); });
    std::ranges::sort(type.attributes, {}, &AttributeRule::name);
    if (complex.getParticle()) {
      addSlots(*complex.getParticle(), type.slots);
    }
    return type;
  }

  static Content contentOf(const xercesc::XSComplexTypeDefinition& type) {
    switch (type.getContentType()) {
      case xercesc::XSComplexTypeDefinition::CONTENTTYPE_EMPTY: return Content::Empty;
      case xercesc::XSComplexTypeDefinition::CONTENTTYPE_ELEMENT: return Content::Elements;
      default: return Content::Text;
    }
  }

  static AttributeRule ruleOf(xercesc::XSAttributeUse& use) {
    xercesc::XSAttributeDeclaration& attribute = *use.getAttrDeclaration();
    AttributeRule rule{toUtf8(attribute.getName()), use.getRequired()};
    forEachIn(attribute.getTypeDefinition()->getLexicalEnumeration(),
              [&](const XMLCh* value) { rule.values.push_back(toUtf8(value)); });
    return rule;
  }

  void addSlots(XSParticle& particle, std::vector<ChildSlot>& slots) {
    xercesc::XSModelGroup* group = particle.getModelGroupTerm();
    if (group && group->getCompositor() == xercesc::XSModelGroup::COMPOSITOR_SEQUENCE) {
      forEachIn(group->getParticles(), [&](XSParticle* part) { addSlots(*part, slots); });
      return;
    }
    ChildSlot slot{.required = particle.getMinOccurs() > 0,
                   .repeats = particle.getMaxOccursUnbounded() || particle.getMaxOccurs() > 1};
    addChoices(particle, slot.choices);
    slots.push_back(std::move(slot));
  }

  void addChoices(XSParticle& particle, std::vector<ElementRule>& choices) {
    if (xercesc::XSModelGroup* group = particle.getModelGroupTerm()) {
      forEachIn(group->getParticles(), [&](XSParticle* part) { addChoices(*part, choices); });
    } else if (xercesc::XSElementDeclaration* element = particle.getElementTerm()) {
      choices.push_back(ruleOf(*element));
    }
  }

  std::string_view ownNamespace_;
  Schema schema_;
  std::map<std::string, const SchemaType*> described_;
};

}  // namespace

Schema describeSchema(Grammar::Pool& pool, std::string_view targetNamespace) {
  bool changed = false;
  return SchemaDescriber(targetNamespace).describe(*pool.grammars.getXSModel(changed));
}

}  // namespace worldc::schema
