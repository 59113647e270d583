#pragma once

#include <functional>

#include "worldc/validator/css/cascade.h"
#include "worldc/validator/css/quantities.h"

namespace worldc::css {

/// Works out the properties of one element: the cascade, `var()`, `inherit` and font sizes.
class ComputedStyle {
 public:
  /// Given a declaration and its value with each `var()` replaced. Throws `BadValue`.
  using Reader = std::function<void(const Declaration&, Tokens, const FontSizes&)>;

  /// `own` is the element's `style`. All that keeps a declaration from applying goes to `faults`.
  ComputedStyle(const Cascade& cascade, const syntax::Element& element, const InlineStyle& own,
                Faults& faults)
      : cascade_(cascade), element_(element), own_(own), faults_(faults) {}

  /// Has `reader` read the strongest valid declaration of the property, if there is one.
  void read(Property property, const Reader& reader);

 private:
  void readAt(const syntax::Element& element, Property property, const Reader& reader);
  void evaluate(const syntax::Element& element, const Declaration& declaration,
                const Reader& reader);
  std::vector<Candidate> candidatesAt(const syntax::Element& element, PropertyKey key);
  void substitute(const syntax::Element& element, Tokens tokens, std::vector<Token>& result);
  bool substituteVariable(const syntax::Element& element, const Token& name,
                          std::vector<Token>& result);
  double fontSizeOf(const syntax::Element* element);
  void spend(std::size_t steps, std::string_view part);
  Place placeOf(std::string_view part, const Declaration& declaration) const;

  const Cascade& cascade_;
  const syntax::Element& element_;
  const InlineStyle& own_;
  Faults& faults_;
  std::size_t steps_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace worldc::css
