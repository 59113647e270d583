#include "worldc/validator/syntax/tree_builder.h"

#include <utf8.h>

#include "worldc/format/support/large_buffers.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/syntax/scan.h"

namespace worldc::syntax {
namespace {

/// Copying after the advice is what puts the items on huge pages.
template <class Item>
std::vector<Item> withCapacity(const std::vector<Item>& items, std::size_t capacity) {
  std::vector<Item> larger;
  reserveLarge(larger, capacity);
  larger.assign(items.begin(), items.end());
  return larger;
}

}  // namespace

TreeBuilder::TreeBuilder(std::string_view text, const ParseOptions& options) : options_(options) {
  tree_.text = text;
  tree_.markup = options.markup;
  tree_.form = Form::WellFormed;
}

QName& TreeBuilder::addName(std::string_view written, std::optional<std::string_view> uri,
                            bool ofAttribute) {
  QName& name = tree_.names.emplace_back(QName{.written = written,
                                               .uri = uri,
                                               .index = narrow(tree_.names.size()),
                                               .ofAttribute = ofAttribute,
                                               .name = std::string(written)});
  name.numberList = !ofAttribute && std::ranges::any_of(options_.numberLists, [&](auto list) {
    return options_.markup == Markup::Html ? equalIgnoringCase(list, written)
                                           : list == name.local();
  });
  return name;
}

/// Doubling would copy a large tree as often as it is read, so the text so far is taken as a
/// sample of the rest.
std::size_t TreeBuilder::estimateTotal(std::size_t count, std::size_t offset) const {
  constexpr std::size_t kFirstCapacity = 256;
  constexpr double kMargin = 1.25;
  constexpr double kMostTrusted = 128;
  constexpr double kCautiousGrowth = 4;
  const double whole = static_cast<double>(tree_.text.size()) / static_cast<double>(offset + 1);
  const double growth = whole <= kMostTrusted ? kMargin * whole : kCautiousGrowth;
  return std::max(kFirstCapacity, static_cast<std::size_t>(static_cast<double>(count) * growth));
}

void TreeBuilder::growElements(std::size_t offset) {
  tree_.elements = withCapacity(tree_.elements, estimateTotal(tree_.elements.size(), offset));
}

void TreeBuilder::growAttributes() {
  tree_.attributes =
      withCapacity(tree_.attributes, estimateTotal(tree_.attributes.size(), current().offset));
  const Attribute* next = tree_.attributes.data();
  for (Element& element : tree_.elements) {
    element.firstAttribute = next;
    next += element.attributeCount;
  }
}

void TreeBuilder::addNode(NodeKind kind, std::string_view markup) {
  tree_.nodes.push_back({kind, spanOf(markup)});
  if (!open_.empty()) {
    open_.back().hasNodes = true;
    if (kind == NodeKind::Cdata) {
      current().hasCdata = true;
      addText(TextKind::Encoded);
    }
  }
}

Tree TreeBuilder::finish() && {
  for (; !open_.empty(); open_.pop_back()) {
    current().end = tree_.text.size();
    current().descendantCount = narrow(tree_.elements.size() - open_.back().index - 1);
  }
  releaseSpareCapacity(tree_.elements);
  releaseSpareCapacity(tree_.attributes);
  return std::move(tree_);
}

std::string_view TreeBuilder::decodeAttribute(std::string_view written) {
  DecodedText decoded;
  decode(written, TextContext::Attribute, decoded);
  return tree_.keep(std::move(decoded));
}

std::string_view TreeBuilder::decodeContent(const Element& element) {
  constexpr std::string_view kCdataStart = "<![CDATA[";
  constexpr std::string_view kCdataEnd = "]]>";
  const QName& name = *element.qname;
  const bool readsCdata = !name.numberList || options_.cdataInLists == CdataInLists::Read;
  DecodedText decoded;
  tree_.forEachPart(element, [&](Span span, const Node* node) {
    std::string_view written = tree_.textOf(span);
    if (!node) {
      decode(written, name.rawText ? TextContext::Raw : TextContext::Content, decoded);
    } else if (node->kind == NodeKind::Cdata && readsCdata) {
      written.remove_prefix(kCdataStart.size());
      written.remove_suffix(written.ends_with(kCdataEnd) ? kCdataEnd.size() : 0);
      decode(written, TextContext::Raw, decoded);
    } else if (name.numberList && node->kind <= NodeKind::Cdata) {
      decoded.append(" ", span);
    }
  });
  return tree_.keep(std::move(decoded));
}

void TreeBuilder::decode(std::string_view written, TextContext context, DecodedText& decoded) {
  const char* const end = written.data() + written.size();
  const char* nextAscii = written.data();  // Remembered, as a long run may be all invalid bytes.
  for (const char* next = written.data(); next != end;) {
    const char* stop = findSpecial<'&'>(next, end);
    nextAscii = std::find_if(std::max(stop, nextAscii), end, isAscii);
    stop = utf8::find_invalid(stop, nextAscii);
    if (stop != next) {
      decoded.append({next, stop}, spanOf({next, stop}));
      next = stop;
    } else {
      const auto [length, characters] = decodeSpecial({next, end}, context);
      decoded.append(characters, spanOf({next, length}));
      next += length;
    }
  }
}

/// A control character, invalid UTF-8 or a plain `&` gets a stand-in. In XML, Xerces reports them.
CharacterReference TreeBuilder::decodeSpecial(std::string_view rest, TextContext context) {
  const char first = rest.front();
  if (first == '&') {
    if (context == TextContext::Raw) {
      return {1, "&"};
    }
    std::optional<CharacterReference> reference = readReference(rest, options_.markup, context);
    if (!reference && options_.markup != Markup::Html) {
      downgrade(Form::Doubtful);
    }
    return std::move(reference).value_or(CharacterReference{1, "&"});
  }
  if (isSpace(first)) {
    const char meant = context == TextContext::Attribute ? ' ' : first == '\r' ? '\n' : first;
    return {rest.starts_with("\r\n") ? 2U : 1U, {meant}};
  }
  return {1, isAscii(first) ? " " : "\ufffd"};
}

}  // namespace worldc::syntax
