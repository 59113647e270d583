#include "worldc/validator/css/cascade.h"

#include <algorithm>
#include <functional>

#include <fmt/core.h>

namespace worldc::css {
namespace {

using syntax::Element;

/// A weaker declaration counts only if all the stronger ones are invalid, so few are kept.
constexpr std::size_t kMostRivals = 8;
constexpr std::uint64_t kStepsPerPage = 50'000'000;
constexpr std::uint64_t kStepsPerElement = 500;
/// What keeping one match costs, in the matcher's steps.
constexpr std::uint64_t kStepsPerMatch = 4;

PropertyKey keyOf(const Declaration& declaration) {
  switch (declaration.property) {
    case Property::Custom: return {Property::Custom, declaration.name};
    case Property::Font: return {Property::FontSize};
    default: return {declaration.property};
  }
}

/// `#id`, `.class` or a tag.
std::vector<std::string> namesOf(const Element& element) {
  std::vector<std::string> names{lowerCase(element.name())};
  if (const std::string_view id = element.attributeText("id"); !id.empty()) {
    names.push_back("#" + std::string(id));
  }
  for (const std::string_view name : splitWords(element.attributeText("class"))) {
    names.push_back("." + std::string(name));
  }
  return names;
}

/// Files each item under the rarest name that its selector demands of an element or of an
/// ancestor. That spares each element a search of all rules, of which it may have one to itself.
template <class Item>
class SelectorIndex {
 public:
  explicit SelectorIndex(const syntax::Tree& tree) {
    for (const Element& element : tree.elements) {
      for (const std::string& name : namesOf(element)) {
        ++byOwnName_[name].elementCount;
        byAncestor_[name].elementCount += element.descendantCount;
      }
    }
    anyElement_.elementCount = tree.elements.size();
  }

  void add(const Selector& selector, const Item& item) {
    Bucket* rarest = &anyElement_;
    bool isAncestor = false;  // The compound before a sibling combinator is none.
    for (std::size_t i = selector.compounds.size(); i-- > 0;) {
      const auto& [combinator, tests] = selector.compounds[i];
      for (const Test& test : tests) {
        const std::string name = nameIn(test);
        if (!name.empty() && (isAncestor || i + 1 == selector.compounds.size())) {
          Bucket& bucket = (isAncestor ? byAncestor_ : byOwnName_)[name];
          rarest = bucket.elementCount < rarest->elementCount ? &bucket : rarest;
        }
      }
      isAncestor = combinator == Combinator::Child || combinator == Combinator::Descendant;
    }
    rarest->items.push_back(&item);
  }

  /// The items that may match. Call it for every element, in document order.
  std::vector<const Item*> visit(const Element& element) {
    while (!open_.empty() && open_.back().first + open_.back().first->descendantCount < &element) {
      open_.pop_back();
    }
    std::vector<const Item*> items = anyElement_.items;
    for (const auto& [ancestor, filed] : open_) {
      items.insert(items.end(), filed->begin(), filed->end());
    }
    for (const std::string& name : namesOf(element)) {
      const std::vector<const Item*>& own = byOwnName_[name].items;
      items.insert(items.end(), own.begin(), own.end());
      if (const std::vector<const Item*>& below = byAncestor_[name].items; !below.empty()) {
        open_.emplace_back(&element, &below);
      }
    }
    return items;
  }

 private:
  struct Bucket {
    std::size_t elementCount = 0;  ///< Of those that will try its items.
    std::vector<const Item*> items;
  };

  static std::string nameIn(const Test& test) {
    if (const auto* tag = std::get_if<TagTest>(&test)) {
      return tag->name == "html" || tag->name == "body" ? "" : tag->name;  // They may be implied.
    }
    if (const auto* id = std::get_if<IdTest>(&test)) {
      return "#" + id->id;
    }
    const auto* member = std::get_if<ClassTest>(&test);
    return member ? "." + member->name : "";
  }

  Bucket anyElement_;
  std::unordered_map<std::string, Bucket> byOwnName_;
  std::unordered_map<std::string, Bucket> byAncestor_;
  std::vector<std::pair<const Element*, const std::vector<const Item*>*>> open_;
};

Candidate inlineCandidate(const InlineStyle& style, std::size_t position) {
  const Declaration& declaration = style.declarations[position];
  return {&declaration, {.important = declaration.important, .isInline = true, .order = position}};
}

void addRival(const Candidate& candidate, std::multimap<PropertyKey, Candidate>& declared) {
  const PropertyKey key = keyOf(*candidate.declaration);
  declared.emplace(key, candidate);
  if (declared.count(key) > kMostRivals) {
    const auto [begin, end] = declared.equal_range(key);
    declared.erase(std::ranges::min_element(
        begin, end, {}, [](const auto& rival) { return rival.second.priority; }));
  }
}

}  // namespace

Cascade::Cascade(const Source& page) : page_(page) {
  for (const Element& element : page.tree.elements) {
    const std::string_view text = element.descendantCount > 0 ? element.attributeText("style") : "";
    const auto holds = [&](std::string_view part) {
      return text.find(part) != std::string_view::npos;
    };
    if (holds("--") || holds("font") || holds("FONT")) {
      auto& [style, declared] =
          inheritedStyles_.try_emplace(&element, InheritedStyle{{text, page}}).first->second;
      for (std::size_t i = 0; i < style.declarations.size(); ++i) {
        addRival(inlineCandidate(style, i), declared);
      }
    }
  }
}

Cascade::Cascade(const Source& page, const StyleSheets& sheets, Faults& faults) : Cascade(page) {
  groupRules(sheets);
  if (!groups_.empty() && !matchGroups()) {
    starts_.clear();
    faults.push_back({Code::LimitExceeded,
                      {&page},
                      "the style sheets exceed the limit on the work to match their selectors",
                      "select elements by id or by class"});
  }
}

void Cascade::groupRules(const StyleSheets& sheets) {
  std::map<std::pair<std::string_view, const Finding*>, Group*> known;
  std::size_t order = 0;
  for (const Rule& rule : sheets.rules()) {
    // However long the rule is, each of its selectors then takes only what can win.
    std::multimap<PropertyKey, Candidate> declared;
    for (const Declaration& declaration : rule.declarations) {
      addRival({&declaration, {.important = declaration.important, .order = ++order}}, declared);
    }
    for (const Selector& selector : rule.selectors) {
      Group*& group = known[{selector.text, rule.doubt}];
      group = group ? group : &groups_.emplace_back(Group{&selector, rule.doubt});
      if (selector.hasUnknownTest && !group->unknownTest) {
        group->unknownTest = {
            Code::UnevaluatedStyle, placeWithin(*rule.declarations.front().source, selector.text),
            fmt::format("what {} selects cannot be known before the page is shown",
                        quote(selector.text)),
            "the scene is built as if the rule did not apply"};
      }
      for (auto [key, candidate] : declared) {
        candidate.priority.specificity = selector.specificity;
        addRival(candidate, group->declared);
      }
    }
  }
}

/// False if it takes too long.
bool Cascade::matchGroups() {
  SelectorIndex<Group> index(page_.tree);
  for (const Group& group : groups_) {
    index.add(*group.selector, group);
  }
  Matcher matcher(page_.tree);
  const std::uint64_t allowance = kStepsPerPage + kStepsPerElement * page_.tree.elements.size();
  for (const Element& element : page_.tree.elements) {
    starts_.push_back(applied_.size());
    for (const Group* group : index.visit(element)) {
      if (const Match match = matcher.match(*group->selector, element); match != Match::No) {
        applied_.push_back({group, match});
      }
      if (matcher.steps() + kStepsPerMatch * applied_.size() > allowance) {
        return false;
      }
    }
  }
  starts_.push_back(applied_.size());
  return true;
}

std::vector<Candidate> Cascade::candidates(const Element& element, const InlineStyle* own,
                                           PropertyKey key) const {
  std::vector<Candidate> found;
  for (std::size_t i = 0; own && i < own->declarations.size(); ++i) {
    if (keyOf(own->declarations[i]) == key) {
      found.push_back(inlineCandidate(*own, i));
    }
  }
  if (const auto style = own ? inheritedStyles_.end() : inheritedStyles_.find(&element);
      style != inheritedStyles_.end()) {
    for (auto [rival, end] = style->second.declared.equal_range(key); rival != end; ++rival) {
      found.push_back(rival->second);
    }
  }
  if (!starts_.empty()) {
    const std::size_t index = page_.tree.indexOf(element);
    for (const auto& [group, match] :
         std::span(applied_).first(starts_[index + 1]).subspan(starts_[index])) {
      for (auto [rival, end] = group->declared.equal_range(key); rival != end; ++rival) {
        found.push_back(rival->second);
        found.back().doubt =
            match == Match::Maybe && !group->doubt ? &*group->unknownTest : group->doubt;
      }
    }
  }
  std::ranges::sort(found, std::greater(), &Candidate::priority);
  found.resize(std::min(found.size(), 2 * kMostRivals));
  return found;
}

}  // namespace worldc::css
