#include "worldc/validator/syntax/js/parser.h"

#include <algorithm>
#include <string>
#include <utility>

#include "worldc/format/model/record.h"
#include "worldc/validator/syntax/js/concrete_tree.h"
#include "worldc/validator/syntax/js/early_errors.h"
#include "worldc/validator/syntax/js/parallel_parser.h"
#include "worldc/validator/syntax/js/statement_runs.h"
#include "worldc/validator/syntax/js/tree_builder.h"
#include "worldc/validator/syntax/js/unexpected_token.h"

namespace worldc::js {
namespace {

std::optional<SyntaxError> parseWhole(std::string_view text, std::size_t maxDepth, Tree& tree) {
  ConcreteTree concrete = ConcreteTree::parse(text);
  if (!concrete.isValid()) {
    concrete = ConcreteTree::parseToFirstError(text, concrete);
  }
  if (!concrete.isValid()) {
    return explainUnexpectedToken(text, concrete, maxDepth, tree.comments);
  }
  if (const std::optional<Span> tooDeep = buildTree(concrete, 0, maxDepth, tree)) {
    return SyntaxError{.span = *tooDeep, .cause = SyntaxError::Cause::Nesting};
  }
  return std::nullopt;
}

/// Replaces the tree's nodes and comments.
std::optional<SyntaxError> parseGrammar(std::string_view text, const ParseOptions& options,
                                        Tree& tree) {
  const auto [runs, tooDeep] = text.size() >= options.leastBytesToSplit
                                   ? findStatementRuns(text, options.maxDepth)
                                   : StatementRuns();
  // The start of the text is enough to confirm that guess.
  if (Tree start; tooDeep) {
    if (auto error = parseWhole(text.substr(0, *tooDeep), options.maxDepth, start);
        error && error->cause == SyntaxError::Cause::Nesting) {
      return error;
    }
  }
  std::optional<Tree> parsed = parseInRuns(text, runs, options);
  std::optional<SyntaxError> error =
      parsed ? std::nullopt : parseWhole(text, options.maxDepth, parsed.emplace());
  if (!error) {
    parsed->nodes.front().offset = 0;
    parsed->nodes.front().end = static_cast<std::uint32_t>(text.size());
  }
  parsed->text = tree.text;
  tree = std::move(*parsed);
  return error;
}

bool asksForStrictMode(const Tree& tree, const Node& body) {
  for (const Node& statement : body.children()) {
    if (!statement.is(Kind::ExpressionStatement) || !statement.firstChild()->is(Kind::String)) {
      break;
    }
    if (tree.textOf(*statement.firstChild()).substr(1).starts_with("use strict")) {
      return true;
    }
  }
  return false;
}

void markStrictAndDeferred(Tree& tree) {
  for (Node& node : tree.nodes) {
    const Node& parent = node.parent();
    const Node* body = node.isFunction()        ? node.child(Field::Body)
                       : node.is(Kind::Program) ? &node
                                                : nullptr;
    node.isStrict = parent.isStrict || node.isClass() || (body && asksForStrictMode(tree, *body));
    node.isDeferred = parent.isDeferred || parent.isFunction() || parent.is(Kind::ClassField);
  }
}

/// The grammar ends a statement at a line break after `let`. Gives the text with such breaks
/// blanked out, if it has any.
std::optional<std::string> joinLinesAfterLet(const Tree& tree, std::string_view text) {
  std::optional<std::string> joined;
  for (const Node& node : tree.nodes) {
    if (node.is(Kind::ExpressionStatement) && tree.textOf(node) == "let" && node.nextSibling()) {
      const std::size_t gap = node.nextSibling()->offset - node.end;
      (joined ? *joined : joined.emplace(text)).replace(node.end, gap, gap, ' ');
    }
  }
  return joined;
}

/// `shown` is what the grammar sees of the text.
ParsedScript parseAs(std::string_view text, std::string_view shown, const ParseOptions& options) {
  ParsedScript script;
  script.tree.text = text;
  script.error = parseGrammar(shown, options, script.tree);
  if (const auto joined = script.error ? std::nullopt : joinLinesAfterLet(script.tree, shown)) {
    script.error = parseGrammar(*joined, options, script.tree);
  }
  if (!script.error) {
    markStrictAndDeferred(script.tree);
    script.error = findEarlyError(script.tree);
  }
  if (!script.error) {
    script.error = analyzeScopes(script.tree, script.scopes);
  }
  if (script.error) {
    script.tree.nodes = {};
    script.scopes = {};
  }
  return script;
}

}  // namespace

ParsedScript parse(std::string_view text, const ParseOptions& options) {
  ParsedScript script = parseAs(text, text, options);
  // The grammar always takes these for keywords, but outside generators and async functions they
  // are names. So a script that fails gets another try with them disguised.
  for (const std::string_view word : words("yield", "await")) {
    if (script.error && text.find(word) < script.error->span.end()) {
      std::string disguised(text);
      for (std::size_t at = 0; (at = disguised.find(word, at)) != std::string::npos;) {
        disguised[at + 1] = '_';
      }
      if (ParsedScript retried = parseAs(text, disguised, options); !retried.error) {
        return retried;
      }
    }
  }
  return script;
}

}  // namespace worldc::js
