#include "worldc/validator/css/selector.h"

#include <algorithm>
#include <utility>

#include "worldc/format/model/record.h"
#include "worldc/format/support/numbers.h"

namespace worldc::css {
namespace {

/// Matching recurses, so a selector past either of these is one unknown test.
constexpr std::size_t kMostCompounds = 32;
constexpr std::size_t kMostNesting = 4;

enum class Weight : std::uint8_t { Id, Class, Tag };

struct InvalidSelector {};

std::vector<Selector> parseList(Tokens tokens, std::size_t nesting);

std::optional<std::vector<Selector>> parseUnlessInvalid(Tokens tokens, std::size_t nesting) {
  try {
    return parseList(tokens, nesting);
  } catch (const InvalidSelector&) {
    return std::nullopt;
  }
}

/// `odd`, `3`, `-n+2`.
PositionTest parseFormula(Tokens tokens, PositionTest test) {
  std::string formula;
  for (const Token& token : tokens) {
    formula += lowerCase(token.text);
  }
  formula = formula == "odd" ? "2n+1" : formula == "even" ? "2n" : formula;
  const auto whole = [](const std::string& digits) -> std::int64_t {
    const std::optional<std::int32_t> number = parseNumber<std::int32_t>(digits);
    return number ? *number : throw InvalidSelector();
  };
  const std::size_t n = formula.find('n');
  if (n == std::string::npos) {
    test.offset = whole(formula);
    return test;
  }
  test.step = whole(formula.substr(0, n) + (n > 0 && isDigit(formula[n - 1]) ? "" : "1"));
  test.offset = n + 1 < formula.size() ? whole(formula.substr(n + 1)) : 0;
  return test;
}

AttributeTest parseAttribute(Tokens tokens) {
  const auto takeText = [&](bool mayBeQuoted) {
    if (tokens.empty() || (tokens.front().kind != TokenKind::Name &&
                           (!mayBeQuoted || tokens.front().kind != TokenKind::String))) {
      throw InvalidSelector();
    }
    return std::exchange(tokens, tokens.subspan(1)).front().value();
  };
  AttributeTest test{takeText(false)};
  if (tokens.empty()) {
    return test;
  }
  test.comparison = Comparison::Equals;
  for (const char symbol : std::string_view("~|^$*")) {
    test.comparison = take(tokens, symbol) ? Comparison{symbol} : test.comparison;
  }
  if (!take(tokens, '=')) {
    throw InvalidSelector();
  }
  test.value = takeText(true);
  test.ignoresCase = !tokens.empty() && equalIgnoringCase(takeText(false), "i");
  return tokens.empty() ? test : throw InvalidSelector();
}

class SelectorParser {
 public:
  SelectorParser(Tokens tokens, std::size_t nesting) : rest_(tokens), nesting_(nesting) {
    selector_.text = textOf(tokens);
  }

  Selector parse() && {
    for (Combinator combinator = Combinator::Descendant;; combinator = takeCombinator()) {
      selector_.compounds.push_back({combinator});
      parseCompound();
      if (rest_.empty()) {
        break;
      }
    }
    if (selector_.compounds.size() > kMostCompounds) {
      selector_.compounds.assign(1, {});
      addUnknown();
    }
    return std::move(selector_);
  }

 private:
  const Token& next() {
    return rest_.empty() ? throw InvalidSelector() : std::exchange(rest_, rest_.subspan(1)).front();
  }

  bool atCombinator() const {
    return rest_.front().is('>') || rest_.front().is('+') || rest_.front().is('~');
  }

  Combinator takeCombinator() {
    return atCombinator() ? Combinator{next().text.front()} : Combinator::Descendant;
  }

  void add(Test test, Weight weight) {
    selector_.compounds.back().tests.push_back(std::move(test));
    ++selector_.specificity[static_cast<std::size_t>(weight)];
  }

  void addUnknown() {
    add(PlainTest::Unknown, Weight::Class);
    selector_.hasUnknownTest = true;
  }

  void parseCompound() {
    // Only local names count in XML3D, so a namespace prefix is passed over.
    rest_ = rest_.subspan(rest_.size() > 2 && rest_[1].is('|') ? 2 : 0);
    if (!rest_.empty() && rest_.front().kind == TokenKind::Name) {
      add(TagTest{lowerCase(next().value())}, Weight::Tag);
    } else if (!take(rest_, '*')) {
      parseTest();
    }
    while (!rest_.empty() && !rest_.front().afterSpace && !atCombinator()) {
      parseTest();
    }
  }

  void parseTest() {
    if (!rest_.empty() && rest_.front().is('[')) {
      return add(parseAttribute(takeBracketed(rest_)), Weight::Class);
    }
    const Token& token = next();
    if (token.kind == TokenKind::Hash && startsName(token.inner())) {
      return add(IdTest{token.value()}, Weight::Id);
    }
    if (token.is('&')) {
      return addUnknown();
    }
    if (rest_.empty() || rest_.front().afterSpace) {
      throw InvalidSelector();
    }
    if (token.is('.') && rest_.front().kind == TokenKind::Name) {
      return add(ClassTest{next().value()}, Weight::Class);
    }
    token.is(':') ? parsePseudo() : throw InvalidSelector();
  }

  void parsePseudo() {
    constexpr auto kOldPseudoElements = words("before", "after", "first-line", "first-letter");
    const bool isElement = take(rest_, ':');
    if (rest_.empty() ||
        (rest_.front().kind != TokenKind::Name && rest_.front().kind != TokenKind::Function)) {
      throw InvalidSelector();
    }
    const std::string name = lowerCase(rest_.front().value());
    const bool isFunction = rest_.front().kind == TokenKind::Function;
    const Tokens argument = isFunction ? takeBracketed(rest_) : Tokens(&next(), 0);
    if (isElement || std::ranges::count(kOldPseudoElements, name) != 0) {
      add(PlainTest::PseudoElement, Weight::Tag);
    } else if (isFunction && (name == "is" || name == "where" || name == "not")) {
      parseNested(name, argument);
    } else if (name == "root" || name == "empty") {
      add(name == "root" ? PlainTest::Root : PlainTest::Empty, Weight::Class);
    } else {
      parsePosition(name, argument);
    }
  }

  void parseNested(std::string_view name, Tokens argument) {
    if (nesting_ == kMostNesting) {
      return addUnknown();
    }
    ListTest test{.negated = name == "not"};
    if (test.negated) {
      test.selectors = parseList(argument, nesting_ + 1);
    } else {
      for (const Tokens part : splitAtCommas(argument)) {  // These two forgive an invalid one.
        if (auto parsed = parseUnlessInvalid(part, nesting_ + 1)) {
          test.selectors.push_back(std::move(parsed->front()));
        }
      }
    }
    Specificity most{};
    for (const Selector& inner : test.selectors) {
      most = std::max(most, inner.specificity);
    }
    for (std::size_t i = 0; i < most.size() && name != "where"; ++i) {
      selector_.specificity[i] += most[i];
    }
    selector_.hasUnknownTest =
        selector_.hasUnknownTest || std::ranges::any_of(test.selectors, &Selector::hasUnknownTest);
    selector_.compounds.back().tests.emplace_back(std::move(test));
  }

  void parsePosition(std::string_view name, Tokens argument) {
    const bool ofType = name.ends_with("-of-type");
    if (!ofType && !name.ends_with("-child")) {
      return addUnknown();
    }
    const std::string_view which = name.substr(0, name.rfind(ofType ? "-of-type" : "-child"));
    const PositionTest test{.fromEnd = which.ends_with("last"), .ofType = ofType};
    const bool isFiltered =
        std::ranges::any_of(argument, [](const Token& one) { return one.isName("of"); });
    if (which == "first" || which == "last") {
      add(test, Weight::Class);
    } else if (which == "only") {
      add(test, Weight::Class);
      selector_.compounds.back().tests.emplace_back(
          PositionTest{.fromEnd = true, .ofType = ofType});
    } else if ((which == "nth" || which == "nth-last") && !isFiltered) {
      add(parseFormula(argument, test), Weight::Class);
    } else {
      addUnknown();
    }
  }

  Tokens rest_;
  std::size_t nesting_;
  Selector selector_;
};

std::vector<Selector> parseList(Tokens tokens, std::size_t nesting) {
  std::vector<Selector> selectors;
  for (const Tokens part : splitAtCommas(tokens)) {
    selectors.push_back(SelectorParser(part, nesting).parse());
  }
  return selectors;
}

}  // namespace

std::optional<std::vector<Selector>> parseSelectors(Tokens tokens) {
  return parseUnlessInvalid(tokens, 0);
}

}  // namespace worldc::css
