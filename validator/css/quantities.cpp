#include "worldc/validator/css/quantities.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "worldc/format/model/record.h"
#include "worldc/format/support/numbers.h"

namespace worldc::css {
namespace {

constexpr std::size_t kMostParentheses = 32;
constexpr double kInch = 96;
constexpr double kPi = std::numbers::pi;

constexpr auto kUnits = std::to_array<std::pair<std::string_view, Quantity>>({
    {"", {1, Dimension::Number}},
    {"px", {1, Dimension::Length}},
    {"deg", {kPi / 180, Dimension::Angle}},
    {"rad", {1, Dimension::Angle}},
    {"grad", {kPi / 200, Dimension::Angle}},
    {"turn", {2 * kPi, Dimension::Angle}},
    {"%", {0.01, Dimension::Percentage}},
    {"in", {kInch, Dimension::Length}},
    {"cm", {kInch / 2.54, Dimension::Length}},
    {"mm", {kInch / 25.4, Dimension::Length}},
    {"q", {kInch / 101.6, Dimension::Length}},
    {"pt", {kInch / 72, Dimension::Length}},
    {"pc", {kInch / 6, Dimension::Length}},
});

constexpr auto kLayoutUnits =
    words("vw", "vh", "vi", "vb", "vmin", "vmax", "dvw", "dvh", "svw", "svh", "lvw", "lvh", "cqw",
          "cqh", "ex", "ch", "cap", "ic", "lh", "rlh");

Quantity quantityOf(const Token& token, const FontSizes& fontSizes) {
  const std::size_t length = numberLengthOf(token.text);
  const std::optional<double> number = parseNumber<double>(token.text.substr(0, length));
  if (!number) {
    throw BadValue(token.text, "is not a finite number");
  }
  const std::string_view written = token.text.substr(length);
  for (const auto& [name, unit] : kUnits) {
    if (equalIgnoringCase(name, written)) {
      return {*number * unit.value, unit.dimension};
    }
  }
  const std::string unit = lowerCase(written);
  if (unit == "em" || unit == "rem") {
    return {*number * fontSizes(unit == "em" ? FontUnit::Em : FontUnit::Rem), Dimension::Length};
  }
  if (std::ranges::count(kLayoutUnits, unit) != 0) {
    throw BadValue(token.text, "depends on the visitor's window or fonts", "use px",
                   Flaw::Unknowable);
  }
  throw BadValue(token.text, "has an unknown unit");
}

/// One pair of parentheses within a math function.
class Calculation {
 public:
  Calculation(const Token& opener, const FontSizes& fontSizes, std::size_t depth)
      : opener_(opener), fontSizes_(fontSizes), depth_(depth) {}

  Quantity evaluate(Tokens inside) const {
    const bool isPlain = opener_.is('(') || opener_.isFunction("calc");
    const bool isClamp = opener_.isFunction("clamp");
    if (depth_ > kMostParentheses ||
        !(isPlain || isClamp || opener_.isFunction("min") || opener_.isFunction("max"))) {
      throw BadValue(opener_.inner(), "is not evaluated", "write out its result", Flaw::Unknowable);
    }
    std::vector<double> values;
    Quantity last;
    for (const Tokens argument : splitAtCommas(inside)) {
      const Quantity next = sumOf(argument);
      last = values.empty() ? next : alike(last, next);
      values.push_back(next.value);
    }
    if ((isPlain && values.size() != 1) || (isClamp && values.size() != 3)) {
      refuse("has the wrong number of arguments");
    }
    last.value = isClamp                     ? std::max(values[0], std::min(values[1], values[2]))
                 : opener_.isFunction("min") ? std::ranges::min(values)
                                             : std::ranges::max(values);
    if (!std::isfinite(last.value)) {
      throw BadValue(opener_.inner(), "gives no finite number", "", Flaw::Unknowable);
    }
    return last;
  }

 private:
  [[noreturn]] void refuse(std::string why, std::string help = {}) const {
    throw BadValue(opener_.inner(), std::move(why), std::move(help));
  }

  /// Gives `b`.
  Quantity alike(Quantity a, Quantity b) const {
    if (a.dimension == b.dimension) {
      return b;
    }
    if (a.dimension == Dimension::Percentage || b.dimension == Dimension::Percentage) {
      throw BadValue(opener_.inner(), "has a percentage, which depends on the page's layout", "",
                     Flaw::Unknowable);
    }
    refuse("combines values of different kinds");
  }

  Quantity sumOf(Tokens tokens) const {
    Quantity sum = takeProduct(tokens);
    while (!tokens.empty()) {
      const bool isSpaced = tokens.size() > 1 && tokens[0].afterSpace && tokens[1].afterSpace;
      const double sign = take(tokens, '+') ? 1 : take(tokens, '-') ? -1 : 0;
      if (sign == 0 || !isSpaced) {
        refuse("has an invalid expression", "'+' and '-' need a space on each side");
      }
      sum.value += sign * alike(sum, takeProduct(tokens)).value;
    }
    return sum;
  }

  Quantity takeProduct(Tokens& tokens) const {
    Quantity product = takeOperand(tokens);
    for (bool times = take(tokens, '*'); times || take(tokens, '/'); times = take(tokens, '*')) {
      const Quantity factor = takeOperand(tokens);
      if (factor.dimension != Dimension::Number) {
        if (!times || product.dimension != Dimension::Number) {
          refuse("multiplies or divides by a value that has a unit");
        }
        product.dimension = factor.dimension;
      }
      product.value = times ? product.value * factor.value : product.value / factor.value;
    }
    return product;
  }

  Quantity takeOperand(Tokens& tokens) const {
    if (tokens.empty()) {
      refuse("has an incomplete expression");
    }
    const Token& first = tokens.front();
    if (first.kind == TokenKind::Function || first.is('(')) {
      return Calculation(first, fontSizes_, depth_ + 1).evaluate(takeBracketed(tokens));
    }
    if (first.isName("pi") || first.isName("e")) {
      tokens = tokens.subspan(1);
      return {first.isName("pi") ? kPi : std::numbers::e};
    }
    return takeQuantity(tokens, fontSizes_);
  }

  const Token& opener_;
  const FontSizes& fontSizes_;
  std::size_t depth_;
};

}  // namespace

Quantity takeQuantity(Tokens& tokens, const FontSizes& fontSizes) {
  const Token& first = tokens.front();
  if (first.kind == TokenKind::Function) {
    return Calculation(first, fontSizes, 0).evaluate(takeBracketed(tokens));
  }
  if (first.kind != TokenKind::Number) {
    throw BadValue(first.text, "is not a number");
  }
  tokens = tokens.subspan(1);
  return quantityOf(first, fontSizes);
}

}  // namespace worldc::css
