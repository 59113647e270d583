#include "worldc/validator/syntax/js/parser.h"

#include <algorithm>
#include <atomic>
#include <iterator>
#include <utility>

#include "worldc/format/model/record.h"
#include "worldc/format/support/parallel.h"
#include "worldc/validator/syntax/js/concrete_tree.h"
#include "worldc/validator/syntax/js/early_errors.h"
#include "worldc/validator/syntax/js/tree_builder.h"
#include "worldc/validator/syntax/js/unexpected_token.h"

namespace worldc::js {
namespace {

/// Whole statements of a script.
struct Piece {
  Span span;
  Tree tree;  ///< Empty until it has been parsed without an error.
  std::optional<Span> tooDeep;
};

/// Cuts before declarations at the start of a line. No statement can go on with one, so wherever
/// the text before a cut is valid by itself, the whole reads as the pieces do. Pieces can be parsed
/// side by side, and tree-sitter's large trees are then short-lived.
std::vector<Piece> cutIntoPieces(std::string_view text) {
  constexpr std::size_t kLeastBytes = std::size_t{64} << 10;
  std::vector<Piece> pieces;
  std::size_t start = 0;
  for (std::size_t at = text.find('\n', kLeastBytes); at != std::string_view::npos;) {
    const std::string_view line = text.substr(++at);
    if (std::ranges::any_of(words("function ", "class ", "const ", "var "),
                            [&](std::string_view word) { return line.starts_with(word); })) {
      pieces.push_back({{start, at - start}});
      start = at;
      at += kLeastBytes;
    }
    at = text.find('\n', at);
  }
  pieces.push_back({{start, text.size() - start}});
  return pieces;
}

void append(const Tree& piece, Tree& tree) {
  const std::size_t first = tree.nodes.size();
  tree.nodes.insert(tree.nodes.end(), piece.nodes.begin() + 1, piece.nodes.end());
  for (std::size_t i = first; i < tree.nodes.size(); i += tree.nodes[i].subtree().size()) {
    tree.nodes[i].parentDistance = static_cast<std::uint32_t>(i);
  }
  tree.nodes.front().descendantCount = static_cast<std::uint32_t>(tree.nodes.size() - 1);
  tree.comments.insert(tree.comments.end(), piece.comments.begin(), piece.comments.end());
}

/// Parses all from the piece on, which may have failed only for where it was cut.
std::optional<SyntaxError> parseRest(std::string_view text, std::size_t maxDepth, Piece& piece) {
  const std::size_t start = piece.span.offset;
  const std::string_view rest = text.substr(start);
  ConcreteTree concrete = ConcreteTree::parse(rest);
  if (!concrete.isValid()) {
    concrete = ConcreteTree::parseToFirstError(rest, concrete);
  }
  if (concrete.isValid()) {
    piece.tooDeep = buildTree(concrete, start, maxDepth, piece.tree);
    return std::nullopt;
  }
  SyntaxError error = explainUnexpectedToken(rest, concrete, piece.tree.comments);
  error.span.offset += start;
  if (error.hint) {
    error.hint->span.offset += start;
  }
  std::ranges::for_each(piece.tree.comments, [&](Span& comment) { comment.offset += start; });
  return error;
}

std::optional<SyntaxError> parseGrammar(std::string_view text, const ParseOptions& options,
                                        Tree& tree) {
  std::vector<Piece> pieces = cutIntoPieces(text);
  std::atomic<std::size_t> failed = pieces.size();
  parallelFor(pieces.size() == 1 ? 0 : pieces.size(), options.threads, [&](std::size_t index) {
    if (Piece& piece = pieces[index]; index < failed) {
      const auto concrete = ConcreteTree::parse(text.substr(piece.span.offset, piece.span.length));
      if (concrete.isValid()) {
        piece.tooDeep = buildTree(concrete, piece.span.offset, options.maxDepth, piece.tree);
      } else {
        failed = index;
      }
    }
  });
  tree.nodes = {{.end = static_cast<std::uint32_t>(text.size()), .kind = Kind::Program}};
  for (Piece& piece : pieces) {
    const bool takesRest = piece.tree.nodes.empty();
    if (auto error = takesRest ? parseRest(text, options.maxDepth, piece) : std::nullopt) {
      std::ranges::copy(piece.tree.comments, std::back_inserter(tree.comments));
      return error;
    }
    if (piece.tooDeep) {
      return SyntaxError{.span = *piece.tooDeep, .cause = SyntaxError::Cause::Nesting};
    }
    append(std::exchange(piece.tree, {}), tree);
    if (takesRest) {
      break;
    }
  }
  return std::nullopt;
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
    script.tree.comments.clear();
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
