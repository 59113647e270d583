#include "worldc/validator/schema/violations.h"

#include <algorithm>

#include "worldc/format/support/text.h"

namespace worldc::schema {
namespace {

using syntax::Attribute;
using syntax::Element;
using syntax::Namespace;

/// Of a tag with thousands, the first few say enough.
constexpr std::size_t kMostAttributesReported = 64;

void appendNames(const ChildSlot& slot, Namespace space, std::vector<std::string_view>& names) {
  for (const ElementRule& choice : slot.choices) {
    if (choice.space == space) {
      names.push_back(choice.name);
    }
  }
}

std::vector<std::string_view> childNames(const SchemaType& type, Namespace space) {
  std::vector<std::string_view> names;
  names.reserve(type.slots.size());
  for (const ChildSlot& slot : type.slots) {
    appendNames(slot, space == Namespace::Foreign ? Namespace::Own : space, names);
  }
  return names;
}

std::vector<std::string_view> attributeNames(const SchemaType& type) {
  std::vector<std::string_view> names;
  for (const AttributeRule& rule : type.attributes) {
    names.push_back(rule.name);
  }
  return names;
}

/// How many of the element's children and attributes the type allows.
std::size_t fitOf(const Element& element, const SchemaType& type) {
  std::size_t fit = 0;
  for (const Element& child : element.children()) {
    fit += type.findChild(child.space(), child.name()) ? 1 : 0;
  }
  for (const Attribute& attribute : element.attributes()) {
    fit += type.findAttribute(attribute.name()) ? 1 : 0;
  }
  return fit;
}

/// The children that the type requires and the element lacks.
std::size_t shortfallOf(const Element& element, const SchemaType& type) {
  return static_cast<std::size_t>(std::ranges::count_if(type.slots, [&](const ChildSlot& slot) {
    return slot.required && !element.child(slot.choices.front().name);
  }));
}

class ViolationFinder {
 public:
  ViolationFinder(const Schema& schema, UnknownChildren unknown, std::vector<Violation>& violations,
                  syntax::NodeSet& unexpected)
      : schema_(schema), unknown_(unknown), found_(violations), unexpected_(unexpected) {}

  bool explain(const InvalidElement& invalid) {
    const Element& element = invalid.element;
    const std::size_t first = found_.size();
    const SchemaType* chosen =
        invalid.stated ? invalid.stated : chooseType(element, invalid.declared);
    if (chosen) {
      checkAttributes(element, *chosen);
      findUnknownChildren(element, *chosen);
      if (element.strayText) {
        found_.push_back({ViolationKind::StrayText, &element});
      }
    }
    // Without its type, only what every type shares can be judged.
    checkSlots(element, chosen ? *chosen : invalid.declared, first);
    if (found_.size() == first && !holdsBehaviour_ && !invalid.complaint.empty()) {
      found_.push_back({.kind = ViolationKind::Unexplained,
                        .owner = &element,
                        .complaint = std::string(invalid.complaint)});
    }
    return chosen != nullptr;
  }

 private:
  /// The type that an element without an `xsi:type` seems to be written as, if any.
  std::string_view guessType(const Element& element, const SchemaType& declared,
                             std::span<const std::string_view> candidates) const {
    if (const auto stated = std::ranges::find(candidates, element.attributeText("type"));
        stated != candidates.end()) {
      return *stated;
    }
    std::string_view guess;
    std::pair<std::size_t, std::ptrdiff_t> best{candidates.empty() ? 0 : fitOf(element, declared),
                                                0};
    for (const std::string_view name : candidates) {
      const SchemaType& type = *schema_.findType(name);
      const std::pair score{fitOf(element, type),
                            -static_cast<std::ptrdiff_t>(shortfallOf(element, type))};
      if (score > best) {
        best = score;
        guess = name;
      }
    }
    return guess;
  }

  std::vector<std::string_view> concreteTypes(const SchemaType& declared) const {
    std::vector<std::string_view> names;
    for (const SchemaType& type : schema_.types) {
      if (&type != &declared && !type.abstract && type.isOrExtends(declared)) {
        names.push_back(type.name);
      }
    }
    std::ranges::sort(names);
    return names;
  }

  const SchemaType* chooseType(const Element& element, const SchemaType& declared) {
    if (const Attribute* attribute = element.attribute("xsi:type")) {
      found_.push_back({.kind = ViolationKind::UnknownType,
                        .owner = &element,
                        .attribute = attribute,
                        .expected = concreteTypes(declared)});
      return nullptr;
    }
    Violation untyped{
        .kind = ViolationKind::MissingType, .owner = &element, .expected = concreteTypes(declared)};
    untyped.likelyType = guessType(element, declared, untyped.expected);
    if (!declared.abstract && untyped.likelyType.empty()) {
      return &declared;
    }
    found_.push_back(std::move(untyped));
    return nullptr;
  }

  void checkAttributes(const Element& element, const SchemaType& type) {
    const std::size_t first = found_.size();
    for (const Attribute& attribute : element.attributes()) {
      const AttributeRule* rule = type.findAttribute(attribute.name());
      const bool unknown = !rule && attribute.name() != "xsi:type";
      if (unknown) {
        unexpected_.insert(attribute);
      }
      if (unknown && found_.size() - first < kMostAttributesReported) {
        found_.push_back({.kind = ViolationKind::UnknownAttribute,
                          .owner = &element,
                          .attribute = &attribute,
                          .expected = attributeNames(type)});
      } else if (rule && !rule->values.empty() &&
                 std::ranges::count(rule->values, attribute.value()) == 0) {
        found_.push_back({.kind = ViolationKind::UnlistedValue,
                          .owner = &element,
                          .attribute = &attribute,
                          .expected = {rule->values.begin(), rule->values.end()}});
      }
    }
    for (const AttributeRule& rule : type.attributes) {
      if (rule.required && !element.attribute(rule.name)) {
        addMissing(ViolationKind::MissingAttribute, element, {rule.name}, first,
                   [&](const Violation& unknown) {
                     return unknown.kind == ViolationKind::UnknownAttribute &&
                            nearestWord(unknown.attribute->name(), unknown.expected) == rule.name;
                   });
      }
    }
  }

  /// A typo for something required is one fault, not an unknown thing and a missing one.
  template <class IsTypo>
  void addMissing(ViolationKind kind, const Element& owner, std::vector<std::string_view> expected,
                  std::size_t firstOfOwner, IsTypo isTypo) {
    const auto typo = std::find_if(found_.begin() + static_cast<std::ptrdiff_t>(firstOfOwner),
                                   found_.end(), isTypo);
    Violation& missing =
        typo == found_.end() ? found_.emplace_back(Violation{kind, &owner}) : *typo;
    missing.kind = kind;
    missing.expected = std::move(expected);
  }

  void findUnknownChildren(const Element& element, const SchemaType& type) {
    for (const Element& child : element.children()) {
      if (type.findChild(child.space(), child.name())) {
        continue;
      }
      if (unknown_ == UnknownChildren::Skip) {
        std::ranges::for_each(child.subtree(),
                              [&](const Element& inner) { unexpected_.insert(inner); });
      }
      Violation unknown{.kind = ViolationKind::UnknownElement,
                        .owner = &element,
                        .child = &child,
                        .expected = childNames(type, child.space())};
      unknown.likelyElement = nearestWord(child.name(), unknown.expected).value_or("");
      guessFromType(unknown, type);
      found_.push_back(std::move(unknown));
    }
  }

  /// `<light>` and `<child xsi:type="light">` both stand for `<entity xsi:type="light">`.
  void guessFromType(Violation& unknown, const SchemaType& parentType) const {
    const std::string_view typeName = typeNameOf(*unknown.child);
    const SchemaType* meant = schema_.findType(typeName.empty() ? unknown.child->name() : typeName);
    for (const ChildSlot& slot : parentType.slots) {
      for (const ElementRule& choice : slot.choices) {
        if (meant && !meant->slots.empty() && meant->isOrExtends(*choice.type)) {
          unknown.likelyElement = choice.name;
          unknown.likelyType = meant == choice.type ? std::string_view() : meant->name;
        }
      }
    }
  }

  void checkSlots(const Element& element, const SchemaType& type, std::size_t firstOfOwner) {
    const std::vector<const Element*> firstInSlot = checkOrder(element, type);
    for (std::size_t i = 0; i < type.slots.size(); ++i) {
      if (!type.slots[i].required || firstInSlot[i]) {
        continue;
      }
      std::vector<std::string_view> names;
      appendNames(type.slots[i], type.slots[i].choices.front().space, names);
      addMissing(
          ViolationKind::MissingElement, element, names, firstOfOwner,
          [&](const Violation& unknown) {
            return unknown.kind == ViolationKind::UnknownElement &&
                   (type.slots.size() == 1 ||
                    (type.base && type.base->slots.empty() && unknown.likelyElement.empty()) ||
                    std::ranges::count(names, unknown.likelyElement) != 0);
          });
    }
  }

  /// Returns the first child in each slot.
  std::vector<const Element*> checkOrder(const Element& element, const SchemaType& type) {
    std::vector<const Element*> firstInSlot(type.slots.size());
    std::size_t furthest = 0;
    bool disordered = false;
    for (const Element& child : element.children()) {
      const ElementRule* rule = type.findChild(child.space(), child.name());
      if (!rule) {
        continue;
      }
      if (child.space() == Namespace::Sim && element.space() != Namespace::Sim) {
        holdsBehaviour_ = true;  // They may stand anywhere, which a schema cannot say.
        continue;
      }
      const std::size_t slot = rule->slot;
      if (firstInSlot[slot] && !type.slots[slot].repeats) {
        unexpected_.insert(child);
        found_.push_back(
            {ViolationKind::RepeatedElement, &element, &child, nullptr, firstInSlot[slot]});
        continue;
      }
      if (slot < furthest && !disordered) {
        disordered = true;
        const auto later = std::span(firstInSlot).subspan(slot + 1);
        const Element* before = firstInSlot[furthest];
        for (const Element* sibling : later) {
          before = sibling ? std::min(before, sibling) : before;
        }
        found_.push_back({ViolationKind::MisplacedElement, &element, &child, nullptr, before,
                          childNames(type, child.space())});
      }
      firstInSlot[slot] = firstInSlot[slot] ? firstInSlot[slot] : &child;
      furthest = std::max(furthest, slot);
    }
    return firstInSlot;
  }

  const Schema& schema_;
  UnknownChildren unknown_;
  std::vector<Violation>& found_;
  syntax::NodeSet& unexpected_;
  bool holdsBehaviour_ = false;
};

}  // namespace

bool explainInvalid(const InvalidElement& invalid, const Schema& schema, UnknownChildren unknown,
                    std::vector<Violation>& violations, syntax::NodeSet& unexpected) {
  return ViolationFinder(schema, unknown, violations, unexpected).explain(invalid);
}

}  // namespace worldc::schema
