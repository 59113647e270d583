#include "worldc/validator/css/matcher.h"

#include <algorithm>
#include <unordered_map>

#include "worldc/format/support/overloaded.h"

namespace worldc::css {
namespace {

using syntax::Element;

/// What remembering one search costs, in tests.
constexpr std::uint64_t kStepsPerSearch = 20;

bool hasWord(std::string_view text, std::string_view word) {
  return std::ranges::count(splitWords(text), word) != 0;
}

bool compare(std::string_view text, Comparison comparison, const std::string& value) {
  switch (comparison) {
    case Comparison::Exists: return true;
    case Comparison::Equals: return text == value;
    case Comparison::HasWord: return hasWord(text, value);
    case Comparison::StartsWithWord: return text == value || text.starts_with(value + "-");
    case Comparison::StartsWith: return !value.empty() && text.starts_with(value);
    case Comparison::EndsWith: return !value.empty() && text.ends_with(value);
    case Comparison::Contains: return !value.empty() && text.find(value) != std::string_view::npos;
  }
  return false;
}

bool hasAttribute(const Element& element, const AttributeTest& test) {
  return std::ranges::any_of(element.attributes(), [&](const syntax::Attribute& attribute) {
    return equalIgnoringCase(attribute.name(), test.name) &&
           (test.ignoresCase
                ? compare(lowerCase(attribute.value()), test.comparison, lowerCase(test.value))
                : compare(attribute.value(), test.comparison, test.value));
  });
}

bool isAt(std::int64_t position, const PositionTest& test) {
  const std::int64_t distance = position - test.offset;
  return test.step == 0 ? distance == 0 : distance % test.step == 0 && distance / test.step >= 0;
}

}  // namespace

const Element& rootOf(const syntax::Tree& tree) {
  const bool hasHtml = tree.markup == syntax::Markup::Html && tree.elements.size() > 1 &&
                       tree.elements[1].is("html");
  return tree.elements[hasHtml ? 1 : 0];
}

Matcher::Matcher(const syntax::Tree& tree) : tree_(tree), root_(rootOf(tree)) {}

Match Matcher::match(const Selector& selector, const Element& element) {
  if (matches(selector.compounds, element, Guess::Fails)) {
    return Match::Yes;
  }
  return selector.hasUnknownTest && matches(selector.compounds, element, Guess::Holds)
             ? Match::Maybe
             : Match::No;
}

bool Matcher::matches(std::span<const Compound> compounds, const Element& element, Guess guess) {
  const auto& [combinator, tests] = compounds.back();
  steps_ += 1 + tests.size();
  if (!std::ranges::all_of(tests, [&](const Test& test) { return passes(test, element, guess); })) {
    return false;
  }
  const std::span<const Compound> earlier = compounds.first(compounds.size() - 1);
  if (earlier.empty()) {
    return true;
  }
  const Element* other = stepBack(element, combinator);
  return combinator == Combinator::Child || combinator == Combinator::NextSibling
             ? other && matches(earlier, *other, guess)
             : matchesAnyFrom(earlier, other, combinator, guess);
}

bool Matcher::matchesAnyFrom(std::span<const Compound> compounds, const Element* element,
                             Combinator combinator, Guess guess) {
  std::vector<const Element*> tried;
  bool found = false;
  for (; element && !found; element = stepBack(*element, combinator)) {
    if (const auto known = searches_.find({&compounds.back(), element, guess});
        known != searches_.end()) {
      found = known->second;
      break;
    }
    tried.push_back(element);
    found = matches(compounds, *element, guess);
  }
  for (const Element* start : tried) {
    steps_ += kStepsPerSearch;
    searches_[{&compounds.back(), start, guess}] = found;
  }
  return found;
}

bool Matcher::passes(const Test& test, const Element& element, Guess guess) {
  return std::visit(
      Overloaded{
          [&](const TagTest& tag) { return hasTag(element, tag.name); },
          [&](const IdTest& id) { return element.attributeText("id") == id.id; },
          [&](const ClassTest& one) { return hasWord(element.attributeText("class"), one.name); },
          [&](const AttributeTest& attribute) { return hasAttribute(element, attribute); },
          [&](const PositionTest& nth) {
            const Position& at = positionOf(element);
            const std::uint32_t all = nth.fromEnd ? at.after : at.before;
            const std::uint32_t like = nth.fromEnd ? at.likeAfter : at.likeBefore;
            return isAt(std::int64_t{1} + (nth.ofType ? like : all), nth);
          },
          [&](const ListTest& list) {
            const auto inner = Guess{(guess == Guess::Holds) != list.negated};
            return list.negated != std::ranges::any_of(list.selectors, [&](const Selector& one) {
                     return matches(one.compounds, element, inner);
                   });
          },
          [&](PlainTest plain) {
            return (plain == PlainTest::Root && &element == &root_) ||
                   (plain == PlainTest::Empty && element.contentOffset() >= element.contentEnd()) ||
                   (plain == PlainTest::Unknown && guess == Guess::Holds);
          }},
      test);
}

/// A page need not write its `<html>` and `<body>`, so the root stands in for them.
bool Matcher::hasTag(const Element& element, std::string_view name) {
  if (&element != &root_ || tree_.markup != syntax::Markup::Html) {
    return equalIgnoringCase(element.name(), name);
  }
  if (name == "body" && !hasBody_) {
    hasBody_ = root_.child("body") != nullptr;
  }
  return name == "html" || (name == "body" && hasBody_ == false);
}

const Element* Matcher::stepBack(const Element& element, Combinator combinator) {
  if (combinator == Combinator::NextSibling || combinator == Combinator::LaterSibling) {
    return positionOf(element).previous;
  }
  return &element == &root_ ? nullptr : element.parent();
}

const Matcher::Position& Matcher::positionOf(const Element& element) {
  if (const Element* parent = element.parent(); parent && !positions_.contains(&element)) {
    std::unordered_map<std::string_view, std::uint32_t> likeCounts;
    Position next;
    for (const Element& child : parent->children()) {
      next.likeBefore = likeCounts[child.name()]++;
      positions_[&child] = next;
      next = {.previous = &child, .before = next.before + 1};
    }
    for (const Element& child : parent->children()) {
      Position& position = positions_[&child];
      position.after = next.before - position.before - 1;
      position.likeAfter = likeCounts[child.name()] - position.likeBefore - 1;
    }
  }
  return positions_[&element];
}

}  // namespace worldc::css
