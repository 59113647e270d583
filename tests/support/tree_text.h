#pragma once

#include <string>

#include "worldc/validator/syntax/tree.h"

namespace worldc::test {

/// An element's text, put together from the spans of its tags and parts alone.
inline std::string reassemble(const syntax::Tree& tree, const syntax::Element& element) {
  std::string text(tree.textOf({element.offset, element.startTagSize}));
  auto child = element.children().begin();
  const auto addChildrenBefore = [&](std::size_t offset) {
    for (; child != element.children().end() && (*child).offset < offset; ++child) {
      text += reassemble(tree, *child);
    }
  };
  tree.forEachPart(element, [&](syntax::Span span, const syntax::Node* /*node*/) {
    addChildrenBefore(span.offset);
    text += tree.textOf(span);
  });
  addChildrenBefore(element.end);
  return text.append(tree.textOf({element.contentEnd(), element.endTagSize}));
}

/// `name[attribute=value]"text"(child child)`, as the values are decoded.
inline std::string outlineOf(const syntax::Element& element) {
  std::string text(element.name());
  for (const syntax::Attribute& attribute : element.attributes()) {
    text.append("[").append(attribute.name()).append("=").append(attribute.value()).append("]");
  }
  if (!trim(element.text).empty()) {
    text.append("\"").append(element.text).append("\"");
  }
  for (const syntax::Element& child : element.children()) {
    text.append(&child == &element + 1 ? "(" : " ").append(outlineOf(child));
  }
  return element.descendantCount > 0 ? text + ")" : text;
}

}  // namespace worldc::test
