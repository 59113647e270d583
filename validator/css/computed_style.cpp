#include "worldc/validator/css/computed_style.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

namespace worldc::css {
namespace {

using syntax::Element;

/// Variables may refer to each other in a cycle, or double in length at each step.
constexpr std::size_t kMostSteps = 10'000;
constexpr std::size_t kMostReferenceDepth = 64;
constexpr double kDefaultFontSize = 16;

class Deeper {
 public:
  explicit Deeper(std::size_t& depth) : depth_(++depth) {}
  Deeper(const Deeper&) = delete;
  Deeper& operator=(const Deeper&) = delete;
  ~Deeper() { --depth_; }

 private:
  std::size_t& depth_;
};

bool hasVariable(Tokens tokens) {
  return std::ranges::any_of(tokens, [](const Token& token) { return token.isFunction("var"); });
}

bool isOnly(Tokens value, std::string_view keyword) {
  return value.size() == 1 && value.front().isName(keyword);
}

bool resets(Tokens value) {
  return isOnly(value, "initial") || isOnly(value, "unset") || isOnly(value, "revert");
}

std::optional<double> fontSizeNamed(const Token& token, const FontSizes& inherited) {
  constexpr auto kSizes =
      std::to_array<std::pair<std::string_view, double>>({{"xx-small", 9},
                                                          {"x-small", 10},
                                                          {"small", 13},
                                                          {"medium", 16},
                                                          {"large", 18},
                                                          {"x-large", 24},
                                                          {"xx-large", 32},
                                                          {"xxx-large", 48},
                                                          {"initial", kDefaultFontSize}});
  constexpr double kRatio = 1.2;
  for (const auto& [name, size] : kSizes) {
    if (token.isName(name)) {
      return size;
    }
  }
  if (token.isName("larger") || token.isName("smaller")) {
    return inherited(FontUnit::Em) * (token.isName("larger") ? kRatio : 1 / kRatio);
  }
  return std::nullopt;
}

/// Of `font-size` or `font`. In the latter, a plain number before the size is a weight.
double readFontSize(Tokens value, const FontSizes& inherited) {
  for (Tokens rest = value; !rest.empty();) {
    if (const std::optional<double> named = fontSizeNamed(rest.front(), inherited)) {
      return *named;
    }
    if (rest.front().kind == TokenKind::Name) {
      rest = rest.subspan(1);
      continue;
    }
    const auto [size, dimension] = takeQuantity(rest, inherited);
    if (dimension == Dimension::Length || size == 0) {
      return size;
    }
    if (dimension == Dimension::Percentage) {
      return size * inherited(FontUnit::Em);
    }
  }
  throw BadValue(value.front().text, "is not a font size");
}

}  // namespace

void ComputedStyle::read(Property property, const Reader& reader) {
  steps_ = 0;
  readAt(element_, property, reader);
}

void ComputedStyle::readAt(const Element& element, Property property, const Reader& reader) {
  for (const Candidate& candidate : candidatesAt(element, {property})) {
    if (candidate.doubt) {
      faults_.push_back(*candidate.doubt);
      continue;
    }
    const Declaration& declaration = *candidate.declaration;
    try {
      return evaluate(element, declaration, reader);
    } catch (const BadValue& bad) {
      faults_.push_back({Code::BadStyle, placeOf(bad.part, declaration),
                         fmt::format("{} {}, so the whole {} is ignored", quote(bad.part),
                                     bad.reason, lowerCase(declaration.name)),
                         bad.help});
      // A browser has chosen a declaration before it looks at the variables in it.
      if (bad.flaw == Flaw::Unknowable || hasVariable(declaration.value)) {
        return;
      }
    }
  }
}

void ComputedStyle::evaluate(const Element& element, const Declaration& declaration,
                             const Reader& reader) {
  const Deeper deeper(depth_);
  spend(1, declaration.name);
  std::vector<Token> substituted;
  Tokens value = declaration.value;
  if (hasVariable(value)) {
    substitute(element, value, substituted);
    value = substituted;
  }
  const bool ofFont =
      declaration.property == Property::FontSize || declaration.property == Property::Font;
  if (isOnly(value, "inherit")) {
    // What hides or paints a parent does so to its children anyway.
    if (const Element* parent = element.parent();
        declaration.property == Property::Transform && parent) {
      const InlineStyle style(parent->attributeText("style"), cascade_.page());
      ComputedStyle ofParent(cascade_, *parent, style, faults_);
      ofParent.depth_ = depth_;
      ofParent.read(Property::Transform, reader);
    }
  } else if (!value.empty() && (!resets(value) || (ofFont && isOnly(value, "initial")))) {
    // The units in a font size refer to the size that it would inherit.
    const Element* sized = ofFont ? element.parent() : &element;
    reader(declaration, value, [this, sized](FontUnit unit) {
      const Element& root = rootOf(cascade_.page().tree);
      return fontSizeOf(unit == FontUnit::Em || !sized || sized < &root ? sized : &root);
    });
  }
}

std::vector<Candidate> ComputedStyle::candidatesAt(const Element& element, PropertyKey key) {
  return cascade_.candidates(element, &element == &element_ ? &own_ : nullptr, key);
}

void ComputedStyle::substitute(const Element& element, Tokens tokens, std::vector<Token>& result) {
  const Deeper deeper(depth_);
  while (!tokens.empty()) {
    const Token& token = tokens.front();
    spend(1, token.inner());
    if (!token.isFunction("var")) {
      result.push_back(token);
      tokens = tokens.subspan(1);
      continue;
    }
    Tokens fallback = takeBracketed(tokens);
    const Tokens name = takeUntil(fallback, ",");
    if (name.size() != 1 || !name.front().text.starts_with("--")) {
      throw BadValue(token.inner(), "needs a name that starts with '--'");
    }
    const std::size_t start = result.size();
    const bool hasFallback = take(fallback, ',');
    bool isDefined = false;
    try {
      isDefined = substituteVariable(element, name.front(), result);
    } catch (const BadValue&) {
      if (!hasFallback) {
        throw;
      }
      result.resize(start);
    }
    if (!isDefined && !hasFallback) {
      throw BadValue(name.front().text, "is not defined for this element");
    }
    if (!isDefined) {
      substitute(element, fallback, result);
    }
    if (start < result.size()) {
      result[start].afterSpace = token.afterSpace;
    }
  }
}

bool ComputedStyle::substituteVariable(const Element& element, const Token& name,
                                       std::vector<Token>& result) {
  for (const Element* owner = &element; owner; owner = owner->parent()) {
    spend(1, name.text);
    for (const Candidate& candidate : candidatesAt(*owner, {Property::Custom, name.text})) {
      const Tokens value = candidate.declaration->value;
      if (candidate.doubt) {
        faults_.push_back(*candidate.doubt);
      } else if (isOnly(value, "initial")) {
        return false;
      } else if (isOnly(value, "inherit") || resets(value)) {
        break;
      } else {
        substitute(*owner, value, result);
        return true;
      }
    }
  }
  return false;
}

double ComputedStyle::fontSizeOf(const Element* element) {
  std::optional<double> size;
  for (; element && !size && ++steps_ <= kMostSteps; element = element->parent()) {
    readAt(*element, Property::FontSize,
           [&size](const Declaration&, Tokens value, const FontSizes& inherited) {
             size = readFontSize(value, inherited);
           });
  }
  return size.value_or(kDefaultFontSize);
}

void ComputedStyle::spend(std::size_t steps, std::string_view part) {
  steps_ += steps;
  if (steps_ > kMostSteps || depth_ > kMostReferenceDepth) {
    throw BadValue(part, "depends on itself, or on too much else", "", Flaw::Unknowable);
  }
}

/// A part that a variable brought in may be written in another file.
Place ComputedStyle::placeOf(std::string_view part, const Declaration& declaration) const {
  for (const Source* source : {declaration.source, &cascade_.page()}) {
    if (source->tree.spanOf(part)) {
      return placeWithin(*source, part);
    }
  }
  return placeWithin(*declaration.source, textOf(declaration.value));
}

}  // namespace worldc::css
