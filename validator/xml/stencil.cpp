#include "worldc/validator/xml/stencil.h"

#include <algorithm>
#include <array>

#include "worldc/format/support/text.h"

namespace worldc::xml {
namespace {

// What stands in a pattern for a value and for a run of units. XML allows neither character.
constexpr char kHole = '\1';
constexpr char kRun = '\2';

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

template <class Predicate>
std::string_view Stencil::takeWhile(Predicate belongs) {
  const char* const start = next_;
  const char* stop = start;
  // The `<` that follows the sibling ends every search.
  while (belongs(*stop)) {
    ++stop;
  }
  next_ = stop;
  return {start, stop};
}

bool Stencil::take(char c) {
  const bool found = next_ != end_ && *next_ == c;
  next_ += found ? 1 : 0;
  return found;
}

bool Stencil::cut(ElementRange sibling) {
  const std::span<const Element> elements = layout_.outline.elements;
  const std::size_t draftCount = cuttings_.drafts.size();
  const std::size_t attributeCount = cuttings_.attributes.size();
  patternCount_ = 0;
  open_.clear();
  next_ = &layout_.text[elements[sibling.first].offset];
  end_ = &layout_.text[layout_.offsetOf(sibling.end)];
  bool plain = true;
  for (std::size_t index = sibling.first; plain && next_ != end_; takeWhile(isSpace)) {
    plain = index != sibling.end && next_ == &layout_.text[elements[index].offset]
                ? cutStartTag(elements[index++])
                : cutEndTag();
  }
  if (plain && open_.empty()) {
    cuttings_.units += static_cast<std::uint32_t>(patternCount_);
    return true;
  }
  cuttings_.drafts.resize(draftCount);
  cuttings_.attributes.resize(attributeCount);
  return false;
}

/// The names of the units around it, and its parent's type, tell which declaration it falls under.
std::size_t Stencil::startUnit() {
  patterns_.resize(std::max(patterns_.size(), patternCount_ + 1));
  sizes_.resize(patterns_.size());
  sizes_[patternCount_] = 0;
  std::string& started = patterns_[patternCount_];
  started.clear();
  std::string_view outer;
  for (const OpenElement& around : open_) {
    if (around.name != outer) {
      started.append(outer = around.name).push_back(kRun);
    }
  }
  if (!open_.empty()) {
    started.append(open_.back().type).push_back(kRun);
    if (pattern().back() != kRun) {
      pattern() += kRun;
    }
  }
  return patternCount_++;
}

bool Stencil::cutStartTag(const Element& element) {
  constexpr std::size_t kDeepest = 32;  // Each pattern names the units around it.
  if (open_.size() == kDeepest) {
    return false;
  }
  const bool startsUnit = open_.empty() || (open_.back().startsUnit &&
                                            std::ranges::find(dialect_.repeatable, element.name) !=
                                                dialect_.repeatable.end());
  const std::size_t unit = startsUnit ? startUnit() : open_.back().pattern;
  open_.push_back({unit, element.name, {}, startsUnit});
  Draft& draft = cuttings_.drafts.emplace_back(
      Draft{.firstAttribute = static_cast<std::uint32_t>(cuttings_.attributes.size()),
            .unit = cuttings_.units + static_cast<std::uint32_t>(unit),
            .placeInUnit = sizes_[unit]++});
  ++next_;
  if (takeWhile([](char c) { return c != ' ' && c != '/' && meansItself(c); }) != element.name) {
    return false;
  }
  pattern().append("<").append(element.name).push_back(' ');
  if (!cutAttributes(draft)) {
    return false;
  }
  if (take('/')) {
    pattern() += "/>";
    open_.pop_back();
    return take('>');
  }
  pattern() += '>';
  return take('>') && (element.descendantCount > 0 || cutText(draft));
}

bool Stencil::cutAttributes(Draft& draft) {
  std::string& markup = pattern();
  while (!takeWhile(isSpace).empty() && isLetter(*next_)) {
    const std::string_view name = takeWhile([](char c) { return c != '=' && meansItself(c); });
    const char mark = take('=') ? *next_ : '\0';
    if (!take('"') && !take('\'')) {
      return false;
    }
    const std::string_view value =
        takeWhile([mark](char c) { return c != mark && meansItself(c); });
    // A namespace reaches into other units, and Xerces judges the values of `xsi:nil` and its like.
    const bool isType = name == "xsi:type";
    const bool isOrdinary =
        isType || (!name.starts_with("xmlns") && name.find(':') == std::string_view::npos);
    if (mark == '\0' || !take(mark) || !isOrdinary) {
      return false;
    }
    markup.append(name).push_back(kHole);
    if (isType || std::ranges::find(judged_, name) != judged_.end()) {
      markup.append(value).push_back(kHole);
      open_.back().type = isType ? value : open_.back().type;
    }
    cuttings_.attributes.push_back({name, value});
    ++draft.attributeCount;
  }
  return true;
}

bool Stencil::cutText(Draft& draft) {
  draft.text = takeWhile([](char c) { return c == '\n' || c == '\t' || meansItself(c); });
  // A schema may tell no text from blank text, and that from any other.
  if (!draft.text.empty()) {
    pattern() += trim(draft.text).empty() ? ' ' : kHole;
  }
  return *next_ == '<';
}

bool Stencil::cutEndTag() {
  if (open_.empty() || !take('<') || !take('/') || takeWhile(meansItself) != open_.back().name ||
      !take('>')) {
    return false;
  }
  pattern() += "</>";
  open_.pop_back();
  return true;
}

}  // namespace worldc::xml
