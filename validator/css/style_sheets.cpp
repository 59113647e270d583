#include "worldc/validator/css/style_sheets.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "worldc/validator/css/matcher.h"

namespace worldc::css {
namespace {

constexpr std::size_t kMostBlockDepth = 32;
constexpr std::size_t kMostLinkedSheets = 1000;

/// A scene is drawn on a screen, of whose size and kind nothing is known.
Match matchQuery(Tokens query) {
  const bool negated = !query.empty() && query.front().isName("not");
  query = query.subspan(negated || (!query.empty() && query.front().isName("only")) ? 1 : 0);
  if (query.empty() || query.front().kind != TokenKind::Name) {
    return query.empty() ? Match::No : Match::Maybe;
  }
  const bool onScreen = query.front().isName("screen") || query.front().isName("all");
  if (onScreen && query.size() > 1) {
    return Match::Maybe;
  }
  return onScreen != negated ? Match::Yes : Match::No;
}

bool hasKeyword(std::string_view list, std::string_view word) {
  return std::ranges::any_of(splitWords(list),
                             [&](std::string_view one) { return equalIgnoringCase(one, word); });
}

/// Whether a block says anything that only a scene could be meant by.
bool placesOrPaints(Tokens block, const Source& source) {
  for (; !block.empty(); take(block, ';')) {
    const std::optional<Declaration> found = parseDeclaration(takeUntil(block, ";"), source);
    if (found &&
        (found->property == Property::Transform || found->property == Property::Material)) {
      return true;
    }
  }
  return false;
}

}  // namespace

StyleSheets::StyleSheets(const Source& page, const SheetLoader& load, Faults& faults)
    : load_(load), faults_(faults) {
  for (const syntax::Node& node : page.tree.nodes) {
    if (node.kind == syntax::NodeKind::Instruction && page.tree.markup != syntax::Markup::Html) {
      addInstruction(page.tree.textOf(node.span), {&page});
    }
  }
  for (const syntax::Element& element : page.tree.elements) {
    if (element.is("style") || element.is("link")) {
      addElement(element, {&page});
    }
  }
}

void StyleSheets::addInstruction(std::string_view markup, const Context& context) {
  if (!markup.starts_with("<?xml-stylesheet") ||
      markup.find("text/css") == std::string_view::npos) {
    return;
  }
  const std::vector<Token> tokens = tokenize(markup);
  const auto name =
      std::ranges::find_if(tokens, [](const Token& one) { return one.isName("href"); });
  if (tokens.end() - name > 2) {
    addLinked(name[2].inner(), context);
  }
}

void StyleSheets::addElement(const syntax::Element& element, Context context) {
  const std::string_view type = trim(element.attributeText("type"));
  const std::string_view relation = element.attributeText("rel");
  if ((!type.empty() && !equalIgnoringCase(type, "text/css")) ||
      !restrictToMedia(tokenize(element.attributeText("media")), context)) {
    return;
  }
  if (element.is("style")) {
    addText(element.text, context);
  } else if (hasKeyword(relation, "stylesheet") && !hasKeyword(relation, "alternate") &&
             !element.attribute("disabled")) {
    addLinked(trim(element.attributeText("href")), context);
  }
}

void StyleSheets::addLinked(std::string_view url, Context context) {
  if (!load_ || url.empty()) {
    return;
  }
  const Place place = placeWithin(*context.source, url);
  if (++linkedCount_ > kMostLinkedSheets) {
    faults_.push_back({Code::UnevaluatedStyle, place,
                       fmt::format("no more than {} style sheets are read", kMostLinkedSheets)});
    return;
  }
  context.source = load_({std::string(url), place});
  if (context.source && importing_.insert(context.source).second) {
    addText(context.source->text, context);
    importing_.erase(context.source);
  }
}

void StyleSheets::addText(std::string_view text, const Context& context) {
  addBlock(tokens_.emplace_back(tokenize(text)), context);
}

void StyleSheets::addBlock(Tokens tokens, Context context) {
  if (++context.depth > kMostBlockDepth && !tokens.empty()) {
    faults_.push_back({Code::UnevaluatedStyle, placeWithin(*context.source, tokens.front().text),
                       fmt::format("rules that are nested more than {} deep are not evaluated",
                                   kMostBlockDepth)});
    return;
  }
  std::vector<Declaration> declarations;
  while (!tokens.empty()) {
    // Outside a style rule, a stray `;` becomes part of the next selector.
    const bool isAtRule = tokens.front().kind == TokenKind::AtKeyword;
    const Tokens prelude = takeUntil(tokens, isAtRule || context.selectors ? ";{" : "{");
    const bool hasBlock = !tokens.empty() && tokens.front().is('{');
    const Tokens block = hasBlock ? takeBracketed(tokens) : Tokens();
    if (!hasBlock) {
      take(tokens, ';');
    }
    context.mayImport = context.mayImport && !hasBlock;
    if (isAtRule) {
      addAtRule(prelude, block, context);
    } else if (hasBlock && !prelude.empty()) {
      addStyleRule(prelude, block, context);
    } else if (const auto declaration = parseDeclaration(prelude, *context.source)) {
      declarations.push_back(*declaration);
    }
  }
  if (context.selectors && !declarations.empty()) {
    rules_.push_back({*context.selectors, std::move(declarations), context.doubt});
  }
}

void StyleSheets::addAtRule(Tokens prelude, Tokens block, Context context) {
  const std::string name = lowerCase(prelude.front().inner());
  Tokens rest = prelude.subspan(1);
  if (name == "import" && !rest.empty() && context.mayImport) {
    const Tokens url = rest.front().isFunction("url")
                           ? takeBracketed(rest)
                           : std::exchange(rest, rest.subspan(1)).first(1);
    if (!rest.empty() &&
        (rest.front().isName("layer") || rest.front().kind == TokenKind::Function)) {
      doubt(std::exchange(rest, {}), "is not evaluated", context);
    }
    if (!url.empty() && restrictToMedia(rest, context)) {
      addLinked(url.front().inner(), context);
    }
  } else if (name == "media") {
    if (restrictToMedia(rest, context)) {
      addBlock(block, context);
    }
  } else if (name == "supports" || name == "container" || name == "layer" || name == "scope") {
    doubt(prelude, "is not evaluated", context);
    addBlock(block, context);
  }
}

void StyleSheets::addStyleRule(Tokens prelude, Tokens block, Context context) {
  if (context.selectors) {
    doubt(prelude, "is nested in another rule, which is not evaluated", context);
    for (const char combinator : {'>', '+', '~'}) {
      take(prelude, combinator);
    }
  }
  if (const std::optional<std::vector<Selector>> selectors = parseSelectors(prelude)) {
    context.selectors = &*selectors;
    addBlock(block, context);
  } else if (!prelude.empty() && placesOrPaints(block, *context.source)) {
    faults_.push_back(
        {Code::BadStyle, placeWithin(*context.source, textOf(prelude)),
         fmt::format("{} is not a valid selector, so the rule is ignored", quote(textOf(prelude))),
         prelude.front().is(';')
             ? "remove the ';'"
             : "a dot or a leading digit in an id needs an escape, as in #Cube\\.001"});
  }
}

/// False if the queries rule out a screen.
bool StyleSheets::restrictToMedia(Tokens queries, Context& context) {
  Match best = queries.empty() ? Match::Yes : Match::No;
  for (const Tokens query : splitAtCommas(queries)) {
    best = std::max(best, matchQuery(query));
  }
  if (best == Match::Maybe) {
    doubt(queries, "is a media query, which depends on the visitor's screen", context);
  }
  return best != Match::No;
}

void StyleSheets::doubt(Tokens cause, std::string_view why, Context& context) {
  context.doubt = &doubts_.emplace_back(
      Finding{Code::UnevaluatedStyle, placeWithin(*context.source, textOf(cause)),
              fmt::format("{} {}", quote(textOf(cause)), why),
              "the scene is built as if the rules within it did not apply"});
}

}  // namespace worldc::css
