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
  void add(const Selector& selector, const Item& item) {
    for (const auto nameIn : {idIn, classIn}) {
      // The compound before a sibling combinator is no ancestor.
      bool isRelative = true;
      for (std::size_t i = selector.compounds.size(); i-- > 0;) {
        const Compound& compound = selector.compounds[i];
        if (const std::string name = nameIn(compound); isRelative && !name.empty()) {
          return (i + 1 == selector.compounds.size() ? byOwnName_ : byAncestor_)[name].push_back(
              &item);
        }
        isRelative = compound.combinator == Combinator::Child ||
                     compound.combinator == Combinator::Descendant;
      }
    }
    const auto* tag = testIn<TagTest>(selector.compounds.back());
    // The root may stand in for these two.
    byOwnName_[tag && tag->name != "html" && tag->name != "body" ? tag->name : "*"].push_back(
        &item);
  }

  /// The items that may match. Call it for every element, in document order.
  std::vector<const Item*> visit(const Element& element) {
    while (!open_.empty() && open_.back().first + open_.back().first->descendantCount < &element) {
      open_.pop_back();
    }
    std::vector<const Item*> items = byOwnName_["*"];
    for (const auto& [ancestor, filed] : open_) {
      items.insert(items.end(), filed->begin(), filed->end());
    }
    for (const std::string& name : namesOf(element)) {
      if (const auto filed = byOwnName_.find(name); filed != byOwnName_.end()) {
        items.insert(items.end(), filed->second.begin(), filed->second.end());
      }
      if (const auto filed = byAncestor_.find(name); filed != byAncestor_.end()) {
        open_.emplace_back(&element, &filed->second);
      }
    }
    return items;
  }

 private:
  template <class Wanted>
  static const Wanted* testIn(const Compound& compound) {
    const auto found = std::ranges::find_if(
        compound.tests, [](const Test& test) { return std::holds_alternative<Wanted>(test); });
    return found == compound.tests.end() ? nullptr : &std::get<Wanted>(*found);
  }

  static std::string idIn(const Compound& compound) {
    const auto* test = testIn<IdTest>(compound);
    return test ? "#" + test->id : "";
  }

  static std::string classIn(const Compound& compound) {
    const auto* test = testIn<ClassTest>(compound);
    return test ? "." + test->name : "";
  }

  std::unordered_map<std::string, std::vector<const Item*>> byOwnName_;
  std::unordered_map<std::string, std::vector<const Item*>> byAncestor_;
  std::vector<std::pair<const Element*, const std::vector<const Item*>*>> open_;
};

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
      inheritedStyles_.try_emplace(&element, text, page);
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
  SelectorIndex<Group> index;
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
    if (const Declaration& declaration = own->declarations[i]; keyOf(declaration) == key) {
      found.push_back({&declaration, {declaration.important, true, {}, i}});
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

const InlineStyle* Cascade::inheritedStyleOf(const Element& element) const {
  const auto found = inheritedStyles_.find(&element);
  return found == inheritedStyles_.end() ? nullptr : &found->second;
}

}  // namespace worldc::css
