#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "worldc/validator/syntax/character_references.h"
#include "worldc/validator/syntax/parse_options.h"
#include "worldc/validator/syntax/tree.h"

namespace worldc::syntax {

/// What it takes to read some character data. The more demanding kind is the greater.
enum class TextKind : std::uint8_t {
  Blank,
  Verbatim,
  CarriageReturns,  ///< Verbatim but for its line ends, which are white space in a number list.
  Encoded,
};

/// Makes a tree of the markup that a parser finds, and decodes its values.
class TreeBuilder {
 public:
  TreeBuilder(std::string_view text, const ParseOptions& options);

  std::size_t depth() const { return open_.size(); }

  /// The innermost open element.
  Element& current() { return tree_.elements[open_.back().index]; }

  /// Whether parsing has to end here.
  bool stopped() const { return tree_.form > Form::Doubtful; }
  void downgrade(Form form) { tree_.form = std::max(tree_.form, form); }

  QName& addName(std::string_view written, std::optional<std::string_view> uri, bool ofAttribute);

  /// Opens an element at its `<`. Its attributes follow, and then `endStartTag`.
  void startElement(const char* start) {
    if (tree_.elements.size() == tree_.elements.capacity()) {
      growElements(offsetOf(start));
    }
    const std::size_t index = tree_.elements.size();
    tree_.elements.push_back(
        {.firstAttribute = tree_.attributes.data() + tree_.attributes.size(),
         .offset = offsetOf(start),
         .parentDistance = open_.empty() ? 0 : narrow(index - open_.back().index)});
    open_.push_back({index});
    if (open_.size() > options_.maxDepth) {
      downgrade(Form::TooDeep);
    }
  }

  /// An attribute of the last element, whose name is written at `start`.
  Attribute makeAttribute(const char* start, std::string_view written, TextKind kind) {
    const std::string_view value = kind == TextKind::Encoded ? decodeAttribute(written) : written;
    return {nullptr, value.data(), static_cast<std::uint32_t>(value.size()),
            static_cast<std::uint32_t>(offsetOf(start) - tree_.elements.back().offset)};
  }

  void addAttribute(const Attribute& attribute) {
    if (tree_.attributes.size() == tree_.attributes.capacity()) {
      growAttributes();
    }
    tree_.attributes.push_back(attribute);
    ++tree_.elements.back().attributeCount;
  }

  void addDeclaration(const Attribute& attribute) {
    tree_.declarations.push_back({current().offset, attribute});
  }

  void endStartTag(const char* end, bool selfClosing) {
    Element& element = current();
    element.startTagSize = narrow(offsetOf(end) - element.offset);
    element.selfClosing = selfClosing;
  }

  /// Notes character data in the current element.
  void addText(TextKind kind) { open_.back().text = std::max(open_.back().text, kind); }

  void addNode(NodeKind kind, std::string_view markup);

  /// `endTag` is empty, at the element's end, if it has none.
  void endElement(std::string_view endTag) {
    const OpenElement open = open_.back();
    open_.pop_back();
    Element& element = tree_.elements[open.index];
    element.end = offsetOf(endTag.data()) + endTag.size();
    element.endTagSize = narrow(endTag.size());
    element.descendantCount = narrow(tree_.elements.size() - open.index - 1);
    const bool verbatim = open.text <= TextKind::Verbatim ||
                          (open.text == TextKind::CarriageReturns && element.qname->numberList);
    if (element.descendantCount == 0 && !open.hasNodes && verbatim) {
      element.text = {tree_.text.data() + element.contentOffset(), endTag.data()};
    } else if (element.descendantCount == 0 || open.text != TextKind::Blank) {
      element.text = decodeContent(element);
    }
  }

  /// Ends what is still open at the end of the text.
  Tree finish() &&;

 private:
  struct OpenElement {
    std::size_t index;
    TextKind text = TextKind::Blank;
    bool hasNodes = false;
  };

  std::size_t offsetOf(const char* at) const {
    return static_cast<std::size_t>(at - tree_.text.data());
  }

  Span spanOf(std::string_view part) const { return {offsetOf(part.data()), part.size()}; }

  std::uint32_t narrow(std::size_t size) {
    if (size > std::numeric_limits<std::uint32_t>::max()) {
      downgrade(Form::TooLarge);
    }
    return static_cast<std::uint32_t>(size);
  }

  void growElements(std::size_t offset);
  void growAttributes();
  std::size_t estimateTotal(std::size_t count, std::size_t offset) const;

  std::string_view decodeAttribute(std::string_view written);
  std::string_view decodeContent(const Element& element);
  void decode(std::string_view written, TextContext context, DecodedText& decoded);
  CharacterReference decodeSpecial(std::string_view rest, TextContext context);

  const ParseOptions& options_;
  Tree tree_;
  std::vector<OpenElement> open_;
};

}  // namespace worldc::syntax
