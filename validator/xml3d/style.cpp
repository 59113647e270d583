#include "worldc/validator/xml3d/style.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/validator/css/computed_style.h"

namespace worldc::xml3d {
namespace {

using css::Property;

/// As it is written in the declaration itself, and not in a variable.
std::string_view urlIn(const css::Declaration& declaration) {
  const css::Tokens value = declaration.value;
  const bool isQuoted = value.size() == 3 && value[0].isFunction("url") && value[2].is(')');
  if (isQuoted || (value.size() == 1 && value[0].kind == css::TokenKind::Url)) {
    return value[isQuoted ? 1 : 0].inner();
  }
  return {};
}

bool isHeldByStyle(const css::Declaration& declaration) {
  switch (declaration.property) {
    case Property::Transform:
    case Property::Display:
    case Property::Visibility: return true;
    case Property::Material:
    case Property::Shader: return !urlIn(declaration).empty();
    default: return false;
  }
}

/// Throws `BadValue` unless it is made of keywords of the property.
void checkKeywords(Property property, css::Tokens value) {
  constexpr auto kVisibilities = words("visible", "hidden", "collapse");
  constexpr auto kDisplays = words("none", "block", "inline", "flex", "grid", "contents", "flow",
                                   "table", "ruby", "list", "run", "math");
  for (const css::Token& token : value) {
    // Many are compounds, such as `inline-block`, or have a prefix, such as `-webkit-box`.
    const std::string stem = lowerCase(token.text.substr(0, token.text.find('-')));
    const bool isKnown = property == Property::Display
                             ? stem.empty() || std::ranges::count(kDisplays, stem) != 0
                             : std::ranges::count(kVisibilities, stem) != 0;
    if (!isKnown) {
      throw css::BadValue(token.inner(), "is not a valid keyword here");
    }
  }
}

class StyleReader {
 public:
  StyleReader(const ElementReader& reader, const css::Cascade& cascade, CssReaders readers)
      : reader_(reader),
        readers_(readers),
        attribute_(reader.token("style")),
        own_(attribute_ ? attribute_->text : "", reader.source()),
        computed_(cascade, reader.element(), own_, reader.faults()) {}

  Style read() {
    const std::size_t earlierFaults = reader_.faults().size();
    readTransform();
    style_.material = readUrl(Property::Material);
    style_.shader = readUrl(Property::Shader);
    style_.hidden = hides(Property::Display) || hides(Property::Visibility);
    reportAnimation();
    if (attribute_ && !own_.withoutColon.empty()) {
      reader_.faults().push_back(
          attribute_->with(own_.withoutColon)
              .finding(Code::BadStyle, fmt::format("{} has no ':' after it, so it is ignored",
                                                   quote(own_.withoutColon))));
    }
    if (attribute_ && (own_.hasOthers || !std::ranges::all_of(own_.declarations, isHeldByStyle) ||
                       reader_.faults().size() > earlierFaults)) {
      reader_.release(*attribute_);
    }
    return style_;
  }

 private:
  Token tokenOf(std::string_view text, const css::Declaration& declaration) const {
    return {text, declaration.source, syntax::Value(reader_.element())};
  }

  void readTransform() {
    computed_.read(Property::Transform, [this](const css::Declaration& declaration,
                                               css::Tokens value, const css::FontSizes& fontSizes) {
      if (value.size() == 1 && value.front().isName("none")) {
        return;
      }
      const CssReader reader = declaration.isInline ? readers_.own : readers_.sheets;
      style_.transform = {parseCssTransform(value, reader, fontSizes),
                          tokenOf(css::textOf(declaration.value), declaration)};
    });
  }

  std::optional<Token> readUrl(Property property) {
    std::optional<Token> url;
    computed_.read(property, [this, &url](const css::Declaration& declaration, css::Tokens value,
                                          const css::FontSizes&) {
      if (const std::string_view text = urlIn(declaration); !text.empty()) {
        url = tokenOf(text, declaration);
      } else if (!value.front().isName("none")) {
        throw css::BadValue(css::textOf(declaration.value), "is not written as url(#id)");
      }
    });
    return url;
  }

  bool hides(Property property) {
    bool hidden = false;
    computed_.read(property, [&hidden](const css::Declaration& declaration, css::Tokens value,
                                       const css::FontSizes&) {
      checkKeywords(declaration.property, value);
      hidden = value.front().isName("none") || value.front().isName("hidden") ||
               value.front().isName("collapse");
    });
    return hidden;
  }

  void reportAnimation() {
    computed_.read(Property::Animation, [this](const css::Declaration& declaration,
                                               css::Tokens value, const css::FontSizes&) {
      if (value.size() > 1 || !value.front().isName("none")) {
        reader_.faults().push_back(tokenOf(declaration.name, declaration)
                                       .finding(Code::UnevaluatedStyle,
                                                "CSS animations are not evaluated",
                                                "the scene is built as it is without them"));
      }
    });
  }

  const ElementReader& reader_;
  CssReaders readers_;
  std::optional<Token> attribute_;
  css::InlineStyle own_;
  css::ComputedStyle computed_;
  Style style_;
};

}  // namespace

Style readStyle(const ElementReader& reader, const css::Cascade& cascade, CssReaders readers) {
  return StyleReader(reader, cascade, readers).read();
}

}  // namespace worldc::xml3d
