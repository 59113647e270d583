#include "worldc/validator/xml3d/css_transform.h"

#include <algorithm>
#include <numbers>
#include <span>

#include <fmt/core.h>

#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/xml3d/matrices.h"

namespace worldc::xml3d {
namespace {

/// The letters that describe a function's arguments.
enum class Quantity : char { Length = 'l', Angle = 'a', Number = 'n' };

struct Unit {
  std::string_view name;
  Quantity quantity;
  double size;
};

constexpr double kInch = 96;
constexpr double kDegree = std::numbers::pi / 180;
constexpr auto kUnits = std::to_array<Unit>({
    {"px", Quantity::Length, 1},
    {"in", Quantity::Length, kInch},
    {"cm", Quantity::Length, kInch / 2.54},
    {"mm", Quantity::Length, kInch / 25.4},
    {"pt", Quantity::Length, kInch / 72},
    {"pc", Quantity::Length, kInch / 6},
    {"deg", Quantity::Angle, kDegree},
    {"rad", Quantity::Angle, 1},
    {"grad", Quantity::Angle, std::numbers::pi / 200},
    {"turn", Quantity::Angle, 2 * std::numbers::pi},
    {"", Quantity::Number, 1},
});

using Numbers = std::span<const double>;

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
       return translationMatrix({a[0], a[1], a[2]});
     }},
    {"translate", "ll", 1,
     [](Numbers a) {
       return translationMatrix({a[0], second(a, 0), 0});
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
    {"scale3d", "nnn", 3,
     [](Numbers a) {
       return scaleMatrix({a[0], a[1], a[2]});
     }},
    {"scale", "nn", 1,
     [](Numbers a) {
       return scaleMatrix({a[0], second(a, a[0]), 1});
     }},
    {"scaleX", "n", 1,
     [](Numbers a) {
       return scaleMatrix({a[0], 1, 1});
     }},
    {"scaleY", "n", 1,
     [](Numbers a) {
       return scaleMatrix({1, a[0], 1});
     }},
    {"scaleZ", "n", 1,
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
  TransformParser(const Token& text, CssReader reader, Faults& faults)
      : scanner_(text), reader_(reader), faults_(faults) {}

  std::optional<Matrix> parse() {
    Matrix product;
    while (!scanner_.atEnd()) {
      const std::optional<Matrix> next = parseFunction();
      if (!next) {
        return std::nullopt;
      }
      product = product * *next;
    }
    return product;
  }

 private:
  std::nullopt_t refuse(const Token& part, std::string_view why, std::string help = {}) {
    faults_.push_back(
        part.finding(Code::BadStyle,
                     fmt::format("{} {}, so the whole transform is ignored", quote(part.text), why),
                     std::move(help)));
    return std::nullopt;
  }

  std::optional<Matrix> parseFunction() {
    const Token rest = scanner_.rest();
    const Token name = scanner_.word();
    const auto* function = std::ranges::find_if(kCssFunctions, [&](const CssFunction& one) {
      return equalIgnoringCase(one.name, name.text);
    });
    if (function == kCssFunctions.end() || !scanner_.take('(')) {
      std::vector<std::string_view> names(kCssFunctions.size());
      std::ranges::transform(kCssFunctions, names.begin(), &CssFunction::name);
      return refuse(name.text.empty() ? rest : name, "is not a transform function",
                    didYouMean(name.text, names));
    }
    std::vector<double> arguments;
    bool more = true;
    for (; more && arguments.size() < function->arguments.size(); more = scanner_.take(',')) {
      const auto number =
          parseQuantity(scanner_.word(), Quantity{function->arguments[arguments.size()]});
      if (!number) {
        return std::nullopt;
      }
      arguments.push_back(*number);
    }
    if (more || arguments.size() < function->fewest || !scanner_.take(')')) {
      return refuse(name, fmt::format("takes {}, separated by commas",
                                      countOf(function->arguments.size(), "argument")));
    }
    return function->make(arguments);
  }

  std::optional<double> parseQuantity(const Token& word, Quantity quantity) {
    const std::size_t unitStart = word.text.find_last_of("0123456789.") + 1;
    const std::optional<double> number = parseNumber<double>(word.text.substr(0, unitStart));
    const std::string_view unitName = word.text.substr(unitStart);
    for (const Unit& unit : kUnits) {
      if (number && unit.quantity == quantity && equalIgnoringCase(unit.name, unitName)) {
        return *number * unit.size;
      }
    }
    const bool angle = quantity == Quantity::Angle;
    if (!number || !unitName.empty()) {
      const std::string_view expected =
          angle ? "an angle in deg, rad, grad or turn" : "a length such as 2px";
      return refuse(word, fmt::format("is not {}",
                                      quantity == Quantity::Number ? "a plain number" : expected));
    }
    if (*number != 0 && reader_ == CssReader::Browser) {
      return refuse(word, "has no unit",
                    fmt::format("write {}{}", word.text, angle ? "deg" : "px"));
    }
    return *number * (angle ? kDegree : 1);
  }

  Scanner scanner_;
  CssReader reader_;
  Faults& faults_;
};

}  // namespace

std::optional<Matrix> parseCssTransform(const Token& text, CssReader reader, Faults& faults) {
  return TransformParser(text, reader, faults).parse();
}

}  // namespace worldc::xml3d
