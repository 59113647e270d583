#include "worldc/validator/xml3d/css_transform.h"

#include <algorithm>
#include <numbers>
#include <span>

#include <fmt/core.h>

#include "worldc/format/support/text.h"
#include "worldc/validator/diagnostics/findings.h"
#include "worldc/validator/xml3d/matrices.h"

namespace worldc::xml3d {
namespace {

using css::BadValue;
using css::Dimension;

/// The letters that describe a function's arguments.
enum class Operand : char { Length = 'l', Angle = 'a', Number = 'n', Factor = 'f' };

constexpr std::size_t kMostArguments = 16;

using Numbers = std::span<const double>;

double third(Numbers a, double otherwise) { return a.size() > 2 ? a[2] : otherwise; }
double second(Numbers a, double otherwise) { return a.size() > 1 ? a[1] : otherwise; }
Matrix turned(Vec3 axis, double angle) { return rotationMatrix(turnAbout(axis, angle)); }
Matrix planar(double a, double b, double c, double d, double x = 0, double y = 0) {
  return {{a, b, 0, 0, c, d, 0, 0, 0, 0, 1, 0, x, y, 0, 1}};
}

struct CssFunction {
  std::string_view name;
  std::string_view arguments;
  std::size_t fewest;
  Matrix (*make)(Numbers);
};

constexpr auto kCssFunctions = std::to_array<CssFunction>({
    {"translate3d", "lll", 3,
     [](Numbers a) {
       return translationMatrix({a[0], second(a, 0), third(a, 0)});
     }},
    {"translate", "ll", 1,
     [](Numbers a) {
       return translationMatrix({a[0], second(a, 0), third(a, 0)});
     }},
    {"translateX", "l", 1,
     [](Numbers a) {
       return translationMatrix({a[0], 0, 0});
     }},
    {"translateY", "l", 1,
     [](Numbers a) {
       return translationMatrix({0, a[0], 0});
     }},
    {"translateZ", "l", 1,
     [](Numbers a) {
       return translationMatrix({0, 0, a[0]});
     }},
    {"scale3d", "fff", 3,
     [](Numbers a) {
       return scaleMatrix({a[0], second(a, a[0]), third(a, 1)});
     }},
    {"scale", "ff", 1,
     [](Numbers a) {
       return scaleMatrix({a[0], second(a, a[0]), third(a, 1)});
     }},
    {"scaleX", "f", 1,
     [](Numbers a) {
       return scaleMatrix({a[0], 1, 1});
     }},
    {"scaleY", "f", 1,
     [](Numbers a) {
       return scaleMatrix({1, a[0], 1});
     }},
    {"scaleZ", "f", 1,
     [](Numbers a) {
       return scaleMatrix({1, 1, a[0]});
     }},
    {"rotate3d", "nnna", 4,
     [](Numbers a) {
       return turned({a[0], a[1], a[2]}, a[3]);
     }},
    {"rotate", "a", 1,
     [](Numbers a) {
       return turned({0, 0, 1}, a[0]);
     }},
    {"rotateX", "a", 1,
     [](Numbers a) {
       return turned({1, 0, 0}, a[0]);
     }},
    {"rotateY", "a", 1,
     [](Numbers a) {
       return turned({0, 1, 0}, a[0]);
     }},
    {"rotateZ", "a", 1,
     [](Numbers a) {
       return turned({0, 0, 1}, a[0]);
     }},
    {"skew", "aa", 1, [](Numbers a) { return planar(1, tangent(second(a, 0)), tangent(a[0]), 1); }},
    {"skewX", "a", 1, [](Numbers a) { return planar(1, 0, tangent(a[0]), 1); }},
    {"skewY", "a", 1, [](Numbers a) { return planar(1, tangent(a[0]), 0, 1); }},
    {"matrix", "nnnnnn", 6, [](Numbers a) { return planar(a[0], a[1], a[2], a[3], a[4], a[5]); }},
    {"matrix3d", "nnnnnnnnnnnnnnnn", 16,
     [](Numbers a) {
       Matrix matrix;
       std::ranges::copy(a, matrix.values.begin());
       return matrix;
     }},
    {"perspective", "l", 1,
     [](Numbers a) {
       Matrix matrix;
       matrix.values[11] = -1 / std::max(a[0], 1.0);
       return matrix;
     }},
});

class TransformParser {
 public:
  TransformParser(CssReader reader, const css::FontSizes& fontSizes)
      : lenient_(reader == CssReader::Lenient), fontSizes_(fontSizes) {}

  Matrix parse(css::Tokens tokens) const {
    Matrix product = takeFunction(tokens);
    while (!tokens.empty()) {
      if (!lenient_ || !css::take(tokens, ',')) {
        product = product * takeFunction(tokens);
      }
    }
    return product;
  }

 private:
  CssFunction functionNamed(const css::Token& token) const {
    const std::string_view name = token.inner();
    const auto* found = std::ranges::find_if(
        kCssFunctions, [&](const CssFunction& one) { return equalIgnoringCase(one.name, name); });
    if (found == kCssFunctions.end() || token.kind != css::TokenKind::Function) {
      std::vector<std::string_view> names(kCssFunctions.size());
      std::ranges::transform(kCssFunctions, names.begin(), &CssFunction::name);
      throw BadValue(name, "is not a transform function", didYouMean(name, names));
    }
    CssFunction function = *found;
    if (lenient_ &&
        (function.arguments.starts_with("ll") || function.arguments.starts_with("ff"))) {
      function.arguments = function.arguments.front() == 'l' ? "lll" : "fff";
      function.fewest = 1;
    }
    return function;
  }

  Matrix takeFunction(css::Tokens& tokens) const {
    const css::Token& name = tokens.front();
    const CssFunction function = functionNamed(name);
    tokens = tokens.subspan(1);
    if (function.name == "perspective" && tokens.size() > 1 && tokens[0].isName("none") &&
        tokens[1].is(')')) {
      tokens = tokens.subspan(2);
      return {};
    }
    std::array<double, kMostArguments> arguments{};
    std::size_t count = 0;
    bool more = true;
    for (; more && count < function.arguments.size() && !tokens.empty() && !tokens.front().is(')');
         more = css::take(tokens, ',')) {
      arguments[count] = takeOperand(tokens, Operand{function.arguments[count]});
      ++count;
    }
    if (more || count < function.fewest || !css::take(tokens, ')')) {
      throw BadValue(name.inner(), fmt::format("takes {}, separated by commas",
                                               countOf(function.arguments.size(), "argument")));
    }
    return function.make(std::span(arguments).first(count));
  }

  double takeOperand(css::Tokens& tokens, Operand operand) const {
    const css::Token& first = tokens.front();
    const auto [value, dimension] = css::takeQuantity(tokens, fontSizes_);
    if (operand == Operand::Number || operand == Operand::Factor) {
      const bool isFactor = operand == Operand::Factor && dimension == Dimension::Percentage;
      if (dimension == Dimension::Number || isFactor || (lenient_ && first.text.ends_with("px"))) {
        return value;
      }
      throw BadValue(first.inner(), "is not a plain number");
    }
    const bool angle = operand == Operand::Angle;
    if (dimension == (angle ? Dimension::Angle : Dimension::Length)) {
      return value;
    }
    if (dimension == Dimension::Percentage && !angle) {
      throw BadValue(first.inner(), "is a percentage, which depends on the page's layout", "use px",
                     css::Flaw::Unknowable);
    }
    if (dimension != Dimension::Number) {
      throw BadValue(first.inner(), angle ? "is not an angle in deg, rad, grad or turn"
                                          : "is not a length such as 2px");
    }
    if (value != 0 && !lenient_) {
      throw BadValue(first.inner(), "has no unit",
                     fmt::format("write {}{}", value, angle ? "deg" : "px"));
    }
    return value * (angle ? std::numbers::pi / 180 : 1);
  }

  bool lenient_;
  const css::FontSizes& fontSizes_;
};

}  // namespace

Matrix parseCssTransform(css::Tokens tokens, CssReader reader, const css::FontSizes& fontSizes) {
  return TransformParser(reader, fontSizes).parse(tokens);
}

}  // namespace worldc::xml3d
