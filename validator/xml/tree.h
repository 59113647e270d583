#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/validator/source.h"

namespace worldc::xml {

inline constexpr std::string_view kSimNamespace = "urn:worldc:sim:1";
inline constexpr std::string_view kXsiNamespace = "http://www.w3.org/2001/XMLSchema-instance";

enum class Namespace : std::uint8_t {
  Own,      ///< That of the document's language.
  Sim,      ///< Behaviours.
  Foreign,  ///< Any other.
};

/// Readers claim the nodes that they turn into typed fields. Whatever is left unclaimed becomes
/// an extra of the world, so nothing authored can be lost by oversight.
struct Attribute {
  std::string_view name;  ///< In a namespace, `xsi:name` or else `{uri}name`, whatever its prefix.
  std::string_view value;
  mutable bool claimed = false;
  mutable bool unlisted = false;  ///< The schema has no place for it, and this has been reported.
};

/// The top-level items of a forest that lies in an array in document order.
template <class Item>
class Siblings {
 public:
  struct Iterator {
    const Item* item;

    const Item& operator*() const { return *item; }
    void operator++() { item += item->subtree().size(); }
    bool operator==(const Iterator&) const = default;
  };

  explicit Siblings(std::span<const Item> forest) : forest_(forest) {}

  Iterator begin() const { return {forest_.data()}; }
  Iterator end() const { return {forest_.data() + forest_.size()}; }

 private:
  std::span<const Item> forest_;
};

/// Elements lie in one array in document order, so an element's descendants follow it.
struct Element {
  std::string_view name;  ///< Without its prefix, unless it is foreign.
  std::string_view text;  ///< Empty where the schema allows none.
  const Attribute* firstAttribute = nullptr;
  std::size_t offset = 0;  ///< Of its `<` in the source.
  std::uint32_t attributeCount = 0;
  std::uint32_t descendantCount = 0;
  Namespace space = Namespace::Own;
  bool numberList = false;  ///< In its text, a comment reads as one space.
  bool strayText = false;   ///< It has text where the schema allows none.
  bool skippedCdata = false;
  mutable bool claimed = false;
  mutable bool unlisted = false;

  std::span<const Attribute> attributes() const { return {firstAttribute, attributeCount}; }
  const Attribute* attribute(std::string_view attributeName) const;
  /// The attribute's value, or nothing at all if it is absent.
  std::string_view attributeText(std::string_view attributeName) const;

  Siblings<Element> children() const { return Siblings<Element>(subtree().subspan(1)); }
  /// This element and all below it.
  std::span<const Element> subtree() const { return {this, std::size_t{descendantCount} + 1}; }
  /// The first child of that name in the language's own namespace.
  const Element* child(std::string_view childName) const;
  bool is(std::string_view ownName) const { return name == ownName && space == Namespace::Own; }
};

inline const Attribute* Element::attribute(std::string_view attributeName) const {
  for (const Attribute& candidate : attributes()) {
    if (candidate.name == attributeName) {
      return &candidate;
    }
  }
  return nullptr;
}

inline std::string_view Element::attributeText(std::string_view attributeName) const {
  const Attribute* found = attribute(attributeName);
  return found ? found->value : std::string_view();
}

inline const Element* Element::child(std::string_view childName) const {
  for (const Element& candidate : children()) {
    if (candidate.is(childName)) {
      return &candidate;
    }
  }
  return nullptr;
}

/// An attribute's value or an element's text, which a reader may treat alike.
class Value {
 public:
  explicit Value(const Element& element) : element_(&element) {}
  Value(const Element& element, const Attribute& attribute)
      : element_(&element), attribute_(&attribute) {}

  const Element& element() const { return *element_; }
  /// Null for an element's text.
  const Attribute* attribute() const { return attribute_; }
  std::string_view name() const { return attribute_ ? attribute_->name : element_->name; }
  std::string_view text() const { return attribute_ ? attribute_->value : element_->text; }
  bool isUnlisted() const { return element_->unlisted || (attribute_ && attribute_->unlisted); }
  void claim() const { (attribute_ ? attribute_->claimed : element_->claimed) = true; }

 private:
  const Element* element_;
  const Attribute* attribute_ = nullptr;
};

inline std::optional<Value> attributeValue(const Element& element, std::string_view name) {
  const Attribute* attribute = element.attribute(name);
  return attribute ? std::optional(Value(element, *attribute)) : std::nullopt;
}

inline std::optional<Value> childValue(const Element& element, std::string_view name) {
  const Element* child = element.child(name);
  return child ? std::optional(Value(*child)) : std::nullopt;
}

/// The first thing that Xerces found invalid in an element, in its own words.
struct Complaint {
  const Element* element = nullptr;
  std::string text;
  bool aboutType = false;  ///< Its `xsi:type` does not resolve.
};

/// A well-formed document. It points into its source, which must outlive it.
struct Tree {
  const Source* source = nullptr;
  std::vector<Element> elements;
  std::vector<Complaint> complaints;  ///< In document order; empty if the document is valid.
  std::vector<std::unique_ptr<std::pmr::monotonic_buffer_resource>> arenas;

  const Element& root() const { return elements.front(); }
};

}  // namespace worldc::xml
