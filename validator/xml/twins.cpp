#include "worldc/validator/xml/twins.h"

#include <algorithm>
#include <map>

#include "worldc/format/support/text.h"
#include "worldc/validator/xml/markup.h"

namespace worldc::xml {
namespace {

/// What a thread remembers between documents.
constexpr std::size_t kMostPatterns = 4096;
constexpr std::size_t kMostSettings = 64;

}  // namespace

/// A sibling's validity rests on its ancestors' types and namespaces, and so on their start tags.
Twins::Readings& Twins::readingsKnownWithin(const Layout& layout, const Dialect& dialect) {
  thread_local std::map<std::pair<const Grammar*, std::string>, Readings> known;
  std::string setting;
  const std::size_t start = layout.run.first;
  for (std::size_t index = 0; index < start; ++index) {
    if (const Element& element = layout.outline.elements[index];
        index + element.descendantCount >= start) {
      const std::string_view tag = findMarkup(layout.text.substr(element.offset)).value().text;
      for (const Piece& piece : piecesOf(layout, element.offset, element.offset + tag.size())) {
        setting += piece.text;
      }
    }
  }
  if (known.size() > kMostSettings) {
    known.clear();
  }
  return known[{&dialect.grammar, std::move(setting)}];
}

Twins::Twins(const Layout& layout, const Dialect& dialect, std::span<const std::size_t> slice)
    : known_(readingsKnownWithin(layout, dialect)) {
  const std::vector<Element>& elements = layout.outline.elements;
  const std::vector<Edit>& edits = layout.outline.edits;
  Stencil stencil(layout, dialect, cuttings_);
  for (const std::size_t first : slice) {
    const Drafted sibling{{first, first + elements[first].subtree().size()},
                          cuttings_.drafts.size()};
    const auto edit = std::ranges::lower_bound(edits, elements[first].offset, {}, &Edit::offset);
    if ((edit != edits.end() && edit->offset < layout.offsetOf(sibling.elements.end)) ||
        !stencil.cut(sibling.elements)) {
      continue;
    }
    bool isTwin = true;
    for (const std::string& pattern : stencil.patterns()) {
      const auto known = known_.find(pattern);
      const auto [entry, isFirst] =
          known != known_.end() ? std::pair(known, false) : new_.try_emplace(pattern);
      units_.push_back({&entry->second, isFirst});
      isTwin = isTwin && !isFirst;
    }
    (isTwin ? twins_ : firsts_).push_back(sibling);
    if (isTwin) {
      found_.push_back(sibling.elements);
    }
  }
  // Xerces must see that the run stands where one may.
  if (!found_.empty() && found_.size() == slice.size()) {
    const auto smallest = std::ranges::min_element(
        found_, {}, [](ElementRange range) { return range.end - range.first; });
    found_.erase(smallest);
  }
}

std::span<const Draft> Twins::draftsOf(const Drafted& sibling) const {
  return std::span(cuttings_.drafts)
      .subspan(sibling.firstDraft, sibling.elements.end - sibling.elements.first);
}

void Twins::learn(const Element& element, const Draft& draft) const {
  const auto sameAttribute = [](const Attribute& a, const Attribute& b) {
    return a.name == b.name && a.value == b.value;
  };
  if (const auto [reading, isFirst] = units_[draft.unit]; isFirst) {
    // White space between children is no part of a pattern, so it must be no part of the text.
    const bool holdsText = element.text == draft.text;
    reading->roles.push_back({element.space, holdsText});
    reading->literal =
        reading->literal &&
        std::ranges::equal(element.attributes(), cuttings_.attributesOf(draft), sameAttribute) &&
        (holdsText || (element.text.empty() && trim(draft.text).empty()));
  }
}

bool Twins::fillIn(std::span<Element> elements, std::pmr::memory_resource& arena) {
  for (const Drafted& first : firsts_) {
    const Element* element = &elements[first.elements.first];
    for (const Draft& draft : draftsOf(first)) {
      learn(*element++, draft);
    }
  }
  if (std::ranges::any_of(
          units_, [](const Unit& unit) { return !unit.isFirst && !unit.reading->literal; })) {
    return false;
  }
  const std::vector<Attribute>& attributes = cuttings_.attributes;
  auto* kept = std::pmr::polymorphic_allocator<Attribute>(&arena).allocate(attributes.size());
  std::uninitialized_copy(attributes.begin(), attributes.end(), kept);
  for (const Drafted& twin : twins_) {
    Element* element = &elements[twin.elements.first];
    for (const Draft& draft : draftsOf(twin)) {
      const Role role = units_[draft.unit].reading->roles[draft.placeInUnit];
      element->space = role.space;
      element->name =
          role.space == Namespace::Foreign ? element->name : withoutPrefix(element->name);
      element->text = role.holdsText ? draft.text : std::string_view();
      element->firstAttribute = kept + draft.firstAttribute;
      element->attributeCount = draft.attributeCount;
      ++element;
    }
  }
  std::erase_if(new_, [](const auto& entry) { return !entry.second.literal; });
  if (known_.size() + new_.size() <= kMostPatterns) {
    known_.merge(new_);
  }
  return true;
}

}  // namespace worldc::xml
