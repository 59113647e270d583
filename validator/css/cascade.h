#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "worldc/validator/css/matcher.h"
#include "worldc/validator/css/style_sheets.h"

namespace worldc::css {

/// What is asked of an element: a property, with its name if it is a custom one.
struct PropertyKey {
  Property property;
  std::string_view customName;

  auto operator<=>(const PropertyKey&) const = default;
};

/// A declaration that competes for a property of an element.
struct Candidate {
  /// The highest wins.
  struct Priority {
    bool important = false;
    bool isInline = false;
    Specificity specificity{};
    std::size_t order = 0;

    auto operator<=>(const Priority&) const = default;
  };

  const Declaration* declaration;
  Priority priority;
  const Finding* doubt = nullptr;  ///< Why it cannot be told whether it applies, if so.
};

/// Which rules apply to each element of a page. Any threads may share it.
class Cascade {
 public:
  /// With no style sheets.
  explicit Cascade(const Source& page);
  /// The sheets must outlive it. Gives up, with a fault, on rules that take too long to match.
  Cascade(const Source& page, const StyleSheets& sheets, Faults& faults);

  const Source& page() const { return page_; }

  /// The strongest first. `own` is the element's `style`. If it is null, only the inherited
  /// properties in that count.
  std::vector<Candidate> candidates(const syntax::Element& element, const InlineStyle* own,
                                    PropertyKey key) const;

 private:
  /// All the rules that have one selector, so that each element tries it only once.
  struct Group {
    const Selector* selector;
    const Finding* doubt;
    std::optional<Finding> unknownTest;
    std::multimap<PropertyKey, Candidate> declared;
  };

  struct InheritedStyle {
    InlineStyle style;
    std::multimap<PropertyKey, Candidate> declared;
  };

  struct Applied {
    const Group* group;
    Match match;
  };

  void groupRules(const StyleSheets& sheets);
  bool matchGroups();

  const Source& page_;
  std::deque<Group> groups_;
  std::vector<Applied> applied_;
  std::vector<std::size_t> starts_;  ///< In `applied_`, for each element and then for the end.
  std::unordered_map<const syntax::Element*, InheritedStyle> inheritedStyles_;
};

}  // namespace worldc::css
