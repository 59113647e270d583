#include "worldc/validator/syntax/tree.h"

#include <algorithm>
#include <bit>

namespace worldc::syntax {
namespace {

std::optional<std::size_t> offsetWithin(std::string_view whole, std::string_view part) {
  const std::less_equal<> noLater;
  const bool within = noLater(whole.data(), part.data()) &&
                      noLater(part.data() + part.size(), whole.data() + whole.size());
  return within ? std::optional(static_cast<std::size_t>(part.data() - whole.data()))
                : std::nullopt;
}

}  // namespace

void DecodedText::append(std::string_view decoded, Span written) {
  if (decoded.empty()) {
    return;
  }
  const bool verbatim = decoded.size() == written.length;
  if (verbatim && !segments_.empty() && segments_.back().verbatim &&
      segments_.back().written.end() == written.offset) {
    segments_.back().written.length += written.length;
  } else {
    segments_.push_back({characters_.size(), written, verbatim});
  }
  // A spare byte keeps the end of this text from being the start of another.
  characters_.reserve(std::bit_ceil(characters_.size() + decoded.size() + 1));
  characters_.insert(characters_.end(), decoded.begin(), decoded.end());
}

const DecodedText::Segment& DecodedText::segmentAt(std::size_t offset) const {
  return *std::prev(std::ranges::upper_bound(segments_, offset, {}, &Segment::offset));
}

Span DecodedText::spanOf(std::size_t offset, std::size_t length) const {
  if (offset == characters_.size()) {
    return {segments_.back().written.end()};
  }
  const Segment& first = segmentAt(offset);
  const std::size_t start = first.written.offset + (first.verbatim ? offset - first.offset : 0);
  if (length == 0) {
    return {start};
  }
  const Segment& last = segmentAt(offset + length - 1);
  const std::size_t taken = last.verbatim ? offset + length - last.offset : last.written.length;
  return {start, last.written.offset + taken - start};
}

std::string_view Tree::keep(DecodedText decoded) {
  const std::string_view kept = decoded.text();
  if (!kept.empty()) {
    decoded_.emplace(kept.data(), std::move(decoded));
  }
  return kept;
}

std::optional<Span> Tree::spanOf(std::string_view part) const {
  if (const auto offset = offsetWithin(text, part)) {
    return Span{*offset, part.size()};
  }
  const auto later = decoded_.upper_bound(part.data());
  if (later == decoded_.begin()) {
    return std::nullopt;
  }
  const DecodedText& decoded = std::prev(later)->second;
  const auto offset = offsetWithin(decoded.text(), part);
  return offset ? std::optional(decoded.spanOf(*offset, part.size())) : std::nullopt;
}

const Element* Tree::elementAt(std::size_t offset) const {
  const auto later = std::ranges::upper_bound(elements, offset, {}, &Element::offset);
  const Element* element = later == elements.begin() ? nullptr : &*std::prev(later);
  // An element that is never closed also holds the end of the text.
  const auto holds = [&](const Element& one) {
    return offset < one.end || (form != Form::WellFormed && one.end == text.size() &&
                                one.endTagSize == 0 && !one.selfClosing);
  };
  while (element && !holds(*element)) {
    element = element->parent();
  }
  return element;
}

std::span<const Node> Tree::nodesFrom(std::size_t offset) const {
  return {std::ranges::lower_bound(nodes, offset, {},
                                   [](const Node& node) { return node.span.offset; }),
          nodes.end()};
}

std::span<const Declaration> Tree::declarationsOf(const Element& element) const {
  return std::ranges::equal_range(declarations, element.offset, {}, &Declaration::elementOffset);
}

std::optional<std::string_view> Tree::namespaceOf(const Element& element,
                                                  std::string_view prefix) const {
  const std::string wanted =
      prefix.empty() ? "xmlns" : "xmlns:" + std::string(prefix.substr(0, prefix.size() - 1));
  for (const Element* scope = &element; scope; scope = scope->parent()) {
    if (scope->qname->prefix() == prefix) {
      return scope->qname->uri;
    }
    const std::span<const Declaration> own = declarationsOf(*scope);
    if (const auto found = std::ranges::find(own, wanted, &Declaration::name); found != own.end()) {
      return found->value();
    }
  }
  return prefix.empty() ? std::optional(std::string_view()) : std::nullopt;
}

void Tree::forEachPart(const Element& element,
                       const std::function<void(Span, const Node*)>& visit) const {
  const auto visitBetween = [&](std::size_t from, std::size_t to) {
    for (std::span<const Node> rest = nodesFrom(from);
         !rest.empty() && rest.front().span.offset < to; rest = rest.subspan(1)) {
      const Node& node = rest.front();
      if (node.span.offset > from) {
        visit({from, node.span.offset - from}, nullptr);
      }
      visit(node.span, &node);
      from = node.span.end();
    }
    if (to > from) {
      visit({from, to - from}, nullptr);
    }
  };
  std::size_t from = element.contentOffset();
  for (const Element& child : element.children()) {
    visitBetween(from, child.offset);
    from = child.end;
  }
  visitBetween(from, element.contentEnd());
}

void Tree::ignoreElements(std::string_view name) {
  if (std::ranges::count(names, name, &QName::name) == 0) {
    return;
  }
  std::vector<Element> kept;
  std::vector<Node> keptNodes;
  std::span<const Node> rest = nodes;
  std::vector<std::size_t> newIndexes(elements.size());
  for (std::size_t i = 0; i < elements.size(); ++i) {
    const Element& element = elements[i];
    if (i > 0 && element.is(name)) {
      keptNodes.insert(keptNodes.end(), rest.data(), nodesFrom(element.offset).data());
      keptNodes.push_back({NodeKind::Ignored, {element.offset, element.end - element.offset}});
      rest = nodesFrom(element.end);
      i += element.descendantCount;
      continue;
    }
    newIndexes[i] = kept.size();
    Element& copy = kept.emplace_back(element);
    copy.descendantCount = 0;
    copy.parentDistance =
        static_cast<std::uint32_t>(newIndexes[i] - newIndexes[i - element.parentDistance]);
  }
  for (std::size_t i = kept.size(); i-- > 1;) {
    kept[i - kept[i].parentDistance].descendantCount += kept[i].descendantCount + 1;
  }
  keptNodes.insert(keptNodes.end(), rest.begin(), rest.end());
  elements = std::move(kept);
  nodes = std::move(keptNodes);
}

}  // namespace worldc::syntax
