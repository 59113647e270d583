#pragma once

// Parts a sibling into its values and the markup around them. It need not know what is
// well-formed, as markup is trusted only once Xerces has passed the very same markup.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/validator/xml/shares.h"

namespace worldc::xml {

/// An element as it stands in the source.
struct Draft {
  std::string_view text;
  std::uint32_t firstAttribute = 0;
  std::uint32_t attributeCount = 0;
  std::uint32_t unit = 0;
  std::uint32_t placeInUnit = 0;
};

/// What has been cut from any number of siblings. A unit is a repeatable element with all that it
/// holds, less the repeatable children, which are units of their own.
struct Cuttings {
  std::vector<Draft> drafts;
  std::vector<Attribute> attributes;
  std::uint32_t units = 0;

  std::span<const Attribute> attributesOf(const Draft& draft) const {
    return std::span(attributes).subspan(draft.firstAttribute, draft.attributeCount);
  }
};

class Stencil {
 public:
  Stencil(const Layout& layout, const Dialect& dialect, Cuttings& cuttings)
      : layout_(layout), dialect_(dialect), cuttings_(cuttings) {}

  /// Adds to the cuttings. Returns false, and adds nothing, unless every value means just what it
  /// says, and only white space stands between the tags.
  bool cut(ElementRange sibling);

  /// For each unit of the last sibling: all that its validity rests on, within the run's parent.
  std::span<const std::string> patterns() const {
    return std::span(patterns_).first(patternCount_);
  }

 private:
  struct OpenElement {
    std::size_t pattern;
    std::string_view name;
    std::string_view type;
    bool startsUnit;
  };

  bool cutStartTag(const Element& element);
  bool cutAttributes(Draft& draft);
  bool cutText(Draft& draft);
  bool cutEndTag();
  std::size_t startUnit();

  template <class Predicate>
  std::string_view takeWhile(Predicate belongs);
  bool take(char c);
  std::string& pattern() { return patterns_[open_.back().pattern]; }

  const Layout& layout_;
  const Dialect& dialect_;
  std::span<const std::string> judged_ = dialect_.grammar.attributesWithListedValues();
  Cuttings& cuttings_;
  std::vector<std::string> patterns_;  ///< Kept between siblings, for the room that they have.
  std::vector<std::uint32_t> sizes_;   ///< The elements of each so far.
  std::size_t patternCount_ = 0;
  std::vector<OpenElement> open_;
  const char* next_ = nullptr;
  const char* end_ = nullptr;
};

}  // namespace worldc::xml
