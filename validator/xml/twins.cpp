#include "worldc/validator/xml/twins.h"

#include <algorithm>
#include <array>
#include <map>

#include "worldc/format/support/text.h"
#include "worldc/validator/xml/markup.h"

namespace worldc::xml {
namespace {

/// A longer sibling is unlikely to have a twin.
constexpr std::size_t kLongestTwin = 4096;
/// What a thread remembers between documents.
constexpr std::size_t kMostShapes = 4096;
constexpr std::size_t kMostSettings = 64;

/// The characters that XML neither refuses nor changes in a value.
constexpr std::array<bool, 256> kMeansItself = [] {
  std::array<bool, 256> plain{};
  for (std::size_t c = ' '; c <= '~'; ++c) {
    plain[c] = c != '<' && c != '>' && c != '&';
  }
  return plain;
}();

bool meansItself(char c) { return kMeansItself[static_cast<unsigned char>(c)]; }

}  // namespace

/// Parts a sibling into its values and the markup around them. It need not know what is
/// well-formed, as markup is trusted only once Xerces has passed the very same bytes.
class Twins::Stencil {
 public:
  Stencil(const Layout& layout, const Grammar& grammar, std::pmr::memory_resource& arena)
      : layout_(layout), judged_(grammar.attributesWithListedValues()), arena_(arena) {}

  /// Adds a draft for each element. Returns false if any value is not plain.
  bool cut(ElementRange sibling, std::vector<Draft>& drafts) {
    const std::span<const Element> elements = layout_.outline.elements;
    markup_.clear();
    copied_ = layout_.text.data() + elements[sibling.first].offset;
    end_ = layout_.text.data() + elements[sibling.end].offset;
    for (const Element& element : elements.subspan(sibling.first, sibling.end - sibling.first)) {
      next_ = element.name.data() + element.name.size();
      Draft& draft = drafts.emplace_back();
      if (!cutAttributes(draft) || !cutText(element, draft)) {
        return false;
      }
    }
    markup_.append(copied_, end_);
    return true;
  }

  const std::string& markup() const { return markup_; }

 private:
  template <class Predicate>
  std::string_view takeWhile(Predicate belongs) {
    const char* const start = next_;
    while (next_ != end_ && belongs(*next_)) {
      ++next_;
    }
    return {start, next_};
  }

  bool take(char c) { return next_ != end_ && *next_ == c && ++next_ != end_; }

  void leaveOut(std::string_view value) {
    markup_.append(copied_, value.data()).push_back('\0');
    copied_ = value.data() + value.size();
  }

  bool cutAttributes(Draft& draft) {
    attributes_.clear();
    for (takeWhile(isSpace); next_ != end_ && isLetter(*next_); takeWhile(isSpace)) {
      const std::string_view name = takeWhile([](char c) { return c != '=' && meansItself(c); });
      const char mark = take('=') ? *next_ : '\0';
      if ((mark != '"' && mark != '\'') || !take(mark)) {
        return false;
      }
      const std::string_view value =
          takeWhile([mark](char c) { return c != mark && meansItself(c); });
      if (!take(mark)) {
        return false;
      }
      if (name != "xsi:type" && std::ranges::find(judged_, name) == judged_.end()) {
        leaveOut(value);
      }
      attributes_.push_back({name, value});
    }
    if (!attributes_.empty()) {
      auto* kept = std::pmr::polymorphic_allocator<Attribute>(&arena_).allocate(attributes_.size());
      draft.attributes = {kept,
                          std::uninitialized_copy(attributes_.begin(), attributes_.end(), kept)};
    }
    return true;
  }

  bool cutText(const Element& element, Draft& draft) {
    if (element.descendantCount > 0 || !take('>')) {
      return true;
    }
    draft.text = takeWhile([](char c) { return c == '\n' || c == '\t' || meansItself(c); });
    if (!trim(draft.text).empty()) {
      leaveOut(draft.text);  // Blank text stays, as it alone is valid where no text is.
    }
    return take('<') && take('/');
  }

  const Layout& layout_;
  std::span<const std::string> judged_;
  std::pmr::memory_resource& arena_;
  std::string markup_;
  std::vector<Attribute> attributes_;
  const char* copied_ = nullptr;  ///< The markup has all that lies before this.
  const char* next_ = nullptr;
  const char* end_ = nullptr;
};

/// A sibling's validity rests on its ancestors' types and namespaces, and so on their start tags.
Twins::Shapes& Twins::shapesKnownWithin(const Layout& layout, const Dialect& dialect) {
  thread_local std::map<std::pair<const Grammar*, std::string>, Shapes> known;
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

Twins::Twins(const Layout& layout, const Dialect& dialect, std::span<const std::size_t> slice,
             std::pmr::memory_resource& arena)
    : known_(shapesKnownWithin(layout, dialect)) {
  const std::vector<Element>& elements = layout.outline.elements;
  const std::vector<Edit>& edits = layout.outline.edits;
  Stencil stencil(layout, dialect.grammar, arena);
  for (const std::size_t first : slice) {
    const ElementRange range{first, first + elements[first].subtree().size()};
    const std::size_t from = elements[range.first].offset;
    const std::size_t to = elements[range.end].offset;
    const auto edit = std::ranges::lower_bound(edits, from, {}, &Edit::offset);
    Sibling sibling{first, drafts_.size(), nullptr};
    if (to - from > kLongestTwin || (edit != edits.end() && edit->offset < to) ||
        !stencil.cut(range, drafts_)) {
      drafts_.resize(sibling.firstDraft);
      continue;
    }
    auto shape = known_.find(stencil.markup());
    bool isFirst = false;
    if (shape == known_.end()) {
      std::tie(shape, isFirst) = new_.try_emplace(stencil.markup());
    }
    sibling.shape = &shape->second;
    (isFirst ? firsts_ : twins_).push_back(sibling);
    if (!isFirst) {
      found_.push_back(range);
    }
  }
}

bool Twins::learn(const Sibling& first, std::span<const Element> elements) const {
  const auto sameAttribute = [](const Attribute& a, const Attribute& b) {
    return a.name == b.name && a.value == b.value;
  };
  const Draft* draft = &drafts_[first.firstDraft];
  for (const Element& element : elements[first.element].subtree()) {
    const bool holdsText = element.text == draft->text;
    if (!std::ranges::equal(element.attributes(), draft->attributes, sameAttribute) ||
        !(holdsText || (element.text.empty() && trim(draft->text).empty()))) {
      return false;
    }
    first.shape->push_back({element.space, holdsText});
    ++draft;
  }
  return true;
}

bool Twins::fillIn(std::span<Element> elements) {
  for (const Sibling& first : firsts_) {
    if (!learn(first, elements)) {
      first.shape->clear();
    }
  }
  if (std::ranges::any_of(twins_, [](const Sibling& twin) { return twin.shape->empty(); })) {
    return false;
  }
  for (const auto& [first, firstDraft, shape] : twins_) {
    for (std::size_t i = 0; i < shape->size(); ++i) {
      Element& element = elements[first + i];
      const Draft& draft = drafts_[firstDraft + i];
      element.space = (*shape)[i].space;
      element.name =
          element.space == Namespace::Foreign ? element.name : withoutPrefix(element.name);
      element.text = (*shape)[i].holdsText ? draft.text : std::string_view();
      element.firstAttribute = draft.attributes.data();
      element.attributeCount = static_cast<std::uint32_t>(draft.attributes.size());
    }
  }
  std::erase_if(new_, [](const auto& entry) { return entry.second.empty(); });
  if (known_.size() + new_.size() <= kMostShapes) {
    known_.merge(new_);
  }
  return true;
}

}  // namespace worldc::xml
