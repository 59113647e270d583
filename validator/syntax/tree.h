#pragma once

// The syntax tree of an XML or HTML file. It is lossless: every byte of the text lies in a tag, in
// a `Node`, or in the character data between them.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/format/support/text.h"
#include "worldc/validator/syntax/parse_options.h"

namespace worldc::syntax {

inline constexpr std::string_view kSimNamespace = "urn:worldc:sim:1";
inline constexpr std::string_view kXsiNamespace = "http://www.w3.org/2001/XMLSchema-instance";

/// Bytes of the source's text.
struct Span {
  std::size_t offset = 0;
  std::size_t length = 0;

  std::size_t end() const { return offset + length; }
};

enum class Namespace : std::uint8_t {
  Own,  ///< That of the document's language. An attribute without a prefix is in it too.
  Sim,
  Xsi,
  Foreign,
};

/// With its colon; empty if there is none.
constexpr std::string_view prefixOf(std::string_view name) {
  return name.substr(0, name.find(':') + 1);
}

constexpr std::string_view withoutPrefix(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

/// An interned name, which all the elements or attributes that spell it alike share.
struct QName {
  std::string_view written;
  std::optional<std::string_view> uri;  ///< Absent if its prefix is not declared.
  std::uint32_t index = 0;              ///< In `Tree::names`.
  bool ofAttribute = false;
  bool numberList = false;  ///< In the element's text, a comment reads as one space.
  bool rawText = false;     ///< HTML reads no references in the element's text.

  // The language decides these two.
  Namespace space = Namespace::Own;
  /// An element's has no prefix unless it is foreign. An attribute's is `name`, `xsi:name` or
  /// `{uri}name`, whatever its prefix.
  std::string name;

  std::string_view prefix() const { return prefixOf(written); }
  std::string_view local() const { return withoutPrefix(written); }
};

struct Attribute {
  const QName* qname = nullptr;
  const char* valueData = nullptr;
  std::uint32_t valueSize = 0;
  std::uint32_t offsetInTag = 0;  ///< Of its name.

  std::string_view name() const { return qname->name; }
  /// With references and white space decoded.
  std::string_view value() const { return {valueData, valueSize}; }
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
  const QName* qname = nullptr;
  /// Its own character data, decoded. Empty if that is only white space around children and, once
  /// the tree is validated, if the schema allows none.
  std::string_view text;
  const Attribute* firstAttribute = nullptr;
  std::size_t offset = 0;          ///< Of its `<`.
  std::size_t end = 0;             ///< Just past its end tag, or past all that it holds.
  std::uint32_t startTagSize = 0;  ///< 0 if the parser could not read the tag to its end.
  std::uint32_t endTagSize = 0;    ///< 0 if it has none.
  std::uint32_t attributeCount = 0;
  std::uint32_t descendantCount = 0;
  std::uint32_t parentDistance = 0;  ///< 0 for the root.
  bool selfClosing = false;          ///< Its start tag ends in `/>`, which closes little in HTML.
  bool hasCdata = false;
  bool strayText = false;  ///< It has text where the schema allows none.

  std::string_view name() const { return qname->name; }
  Namespace space() const { return qname->space; }
  bool is(std::string_view ownName) const {
    return equalNames(name(), ownName) && space() == Namespace::Own;
  }

  std::size_t contentOffset() const { return offset + startTagSize; }
  std::size_t contentEnd() const { return end - endTagSize; }

  /// Without the declarations, which `Tree::declarationsOf` gives.
  std::span<const Attribute> attributes() const { return {firstAttribute, attributeCount}; }

  const Attribute* attribute(std::string_view attributeName) const {
    for (const Attribute& candidate : attributes()) {
      if (equalNames(candidate.name(), attributeName)) {
        return &candidate;
      }
    }
    return nullptr;
  }

  /// Empty if the attribute is absent.
  std::string_view attributeText(std::string_view attributeName) const {
    const Attribute* found = attribute(attributeName);
    return found ? found->value() : std::string_view();
  }

  const Element* parent() const { return parentDistance == 0 ? nullptr : this - parentDistance; }
  Siblings<Element> children() const { return Siblings<Element>(subtree().subspan(1)); }

  /// This element and all below it.
  std::span<const Element> subtree() const { return {this, std::size_t{descendantCount} + 1}; }

  /// The first child of that name in the language's own namespace.
  const Element* child(std::string_view childName) const {
    for (const Element& candidate : children()) {
      if (candidate.is(childName)) {
        return &candidate;
      }
    }
    return nullptr;
  }
};

/// An attribute that is about the markup and is no content: `xmlns`, or a schema's location.
struct Declaration {
  std::size_t elementOffset = 0;
  Attribute attribute;

  std::string_view name() const { return attribute.qname->written; }
  std::string_view value() const { return attribute.value(); }
  Span nameSpan() const { return {elementOffset + attribute.offsetInTag, name().size()}; }
};

enum class NodeKind : std::uint8_t {
  Comment,
  Cdata,
  Instruction,  ///< The XML declaration too.
  Doctype,
  Ignored,  ///< Markup that a browser leaves out of its document, such as a stray end tag.
};

/// Markup that is no element.
struct Node {
  NodeKind kind;
  Span span;
};

/// A value that does not read as it is written, and where each of its parts comes from.
class DecodedText {
 public:
  void append(std::string_view decoded, Span written);
  std::string_view text() const { return {characters_.data(), characters_.size()}; }
  Span spanOf(std::size_t offset, std::size_t length) const;

 private:
  struct Segment {
    std::size_t offset;
    Span written;
    bool verbatim;  ///< It reads byte for byte.
  };

  const Segment& segmentAt(std::size_t offset) const;

  std::vector<char> characters_;  ///< Unlike a string's, these stay in place when it moves.
  std::vector<Segment> segments_;
};

/// How sure the parser is. It reads no further than it understands, and Xerces judges the rest.
enum class Form : std::uint8_t {
  WellFormed,
  Doubtful,    ///< It was read to its end, but may break a rule of XML.
  Incomplete,  ///< The tree holds only what comes before some faulty markup.
  TooDeep,     ///< The last element passes the limit on nesting.
  TooLarge,    ///< The last element has a tag of more than 4 GiB.
};

/// It points into the text and into itself, so it can be moved but not copied.
struct Tree {
  Tree() = default;
  Tree(Tree&&) = default;
  Tree& operator=(Tree&&) = default;

  std::string_view text;
  Markup markup = Markup::Xml;
  Form form = Form::Incomplete;
  std::vector<Element> elements;
  std::vector<Attribute> attributes;
  std::vector<Declaration> declarations;  ///< In document order, like the nodes.
  std::vector<Node> nodes;
  std::deque<QName> names;

  const Element& root() const { return elements.front(); }
  std::string_view textOf(Span span) const { return text.substr(span.offset, span.length); }

  std::size_t indexOf(const Element& element) const {
    return static_cast<std::size_t>(&element - elements.data());
  }

  /// Keeps the text for as long as the tree lasts.
  std::string_view keep(DecodedText decoded);

  /// Where any part of a value or of the text is written. Nothing if it is neither.
  std::optional<Span> spanOf(std::string_view part) const;

  /// The innermost element whose tags enclose the offset, or null.
  const Element* elementAt(std::size_t offset) const;

  /// The nodes from that offset on.
  std::span<const Node> nodesFrom(std::size_t offset) const;

  std::span<const Declaration> declarationsOf(const Element& element) const;

  /// What `prefix`, which is empty or ends in a colon, stands for within the element.
  std::optional<std::string_view> namespaceOf(const Element& element,
                                              std::string_view prefix) const;

  /// Visits what lies directly in an element, in order and less its children. The node is null
  /// for character data.
  void forEachPart(const Element& element,
                   const std::function<void(Span, const Node*)>& visit) const;

  /// Turns each element of that name, with all that it holds, into an ignored node.
  void ignoreElements(std::string_view name);

 private:
  std::map<const char*, DecodedText> decoded_;  ///< By the address of the first character.
};

/// An attribute's value or an element's text, which a reader may treat alike.
class Value {
 public:
  explicit Value(const Element& element) : element_(&element) {}
  Value(const Element& element, const Attribute& attribute)
      : element_(&element), attribute_(&attribute) {}

  const Element& element() const { return *element_; }

  /// Null for an element's text.
  const Attribute* attribute() const { return attribute_; }

  std::string_view name() const { return attribute_ ? attribute_->name() : element_->name(); }
  std::string_view text() const { return attribute_ ? attribute_->value() : element_->text; }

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

}  // namespace worldc::syntax
