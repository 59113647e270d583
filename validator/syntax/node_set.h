#pragma once

#include <cstdint>
#include <vector>

#include "worldc/validator/syntax/tree.h"

namespace worldc::syntax {

/// Some of the elements and attributes of one tree, which itself stays untouched. Threads may
/// insert different ones at the same time.
class NodeSet {
 public:
  NodeSet() = default;
  explicit NodeSet(const Tree& tree)
      : firstElement_(tree.elements.data()),
        firstAttribute_(tree.attributes.data()),
        elements_(tree.elements.size()),
        attributes_(tree.attributes.size()) {}

  void insert(const Element& element) { elements_[indexOf(element)] = Member::Yes; }
  void insert(const Attribute& attribute) { attributes_[indexOf(attribute)] = Member::Yes; }
  void insert(const Value& value) {
    value.attribute() ? insert(*value.attribute()) : insert(value.element());
  }

  void erase(const Attribute& attribute) { attributes_[indexOf(attribute)] = Member::No; }

  bool contains(const Element& element) const { return elements_[indexOf(element)] == Member::Yes; }
  bool contains(const Attribute& attribute) const {
    return attributes_[indexOf(attribute)] == Member::Yes;
  }
  bool contains(const Value& value) const {
    return value.attribute() ? contains(*value.attribute()) : contains(value.element());
  }

 private:
  enum class Member : std::uint8_t { No, Yes };

  std::size_t indexOf(const Element& element) const {
    return static_cast<std::size_t>(&element - firstElement_);
  }
  std::size_t indexOf(const Attribute& attribute) const {
    return static_cast<std::size_t>(&attribute - firstAttribute_);
  }

  const Element* firstElement_ = nullptr;
  const Attribute* firstAttribute_ = nullptr;
  std::vector<Member> elements_;
  std::vector<Member> attributes_;
};

}  // namespace worldc::syntax
