#include "worldc/validator/syntax/js/unexpected_token.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/validator/syntax/js/words.h"

namespace worldc::js {
namespace {

struct Token {
  Span span;
  std::string_view type;  ///< As the grammar names it.
  std::size_t indent;     ///< Of its line.
  bool startsLine;
};

/// Those that end by `offset`.
std::vector<Token> tokensBefore(std::string_view text, TSNode root, std::size_t offset,
                                std::vector<Span>& comments) {
  std::vector<Token> tokens;
  std::size_t previousEnd = 0;
  std::size_t indent = 0;
  for (Cursor cursor(root);;) {
    while (cursor.toFirstChild()) {
    }
    const TSNode leaf = cursor.node();
    const std::size_t start = ts_node_start_byte(leaf);
    const std::size_t end = ts_node_end_byte(leaf);
    if (end > offset) {
      return tokens;
    }
    if (const std::string_view type = ts_node_type(leaf); end > start && start >= previousEnd) {
      const std::string_view gap = text.substr(previousEnd, start - previousEnd);
      const bool startsLine = gap.find('\n') != std::string_view::npos;
      indent = startsLine || previousEnd == 0 ? gap.size() - (gap.rfind('\n') + 1) : indent;
      previousEnd = end;
      if (type.ends_with("comment")) {
        comments.push_back({start, end - start});
      } else {
        tokens.push_back({{start, end - start}, type, indent, startsLine});
      }
    }
    while (!cursor.toNextSibling()) {
      if (!cursor.toParent()) {
        return tokens;
      }
    }
  }
}

bool isQuote(const Token& token) {
  return token.type == "\"" || token.type == "'" || token.type == "`";
}

/// The brackets and quotes that are open where the parser stopped.
class OpenBrackets {
 public:
  OpenBrackets(std::span<const Token> tokens, std::size_t maxDepth) {
    for (const Token& token : tokens) {
      read(token);
      if (open_.size() > maxDepth && !isQuote(token)) {
        tooDeep_ = &token;
        break;
      }
    }
  }

  const Token* innermost() const { return open_.empty() ? nullptr : open_.back().token; }
  const Token* tooDeep() const { return tooDeep_; }
  /// A `{` whose `}` is indented less than it, so that its own is probably missing.
  const Token* leftOpen() const { return leftOpen_; }
  /// A `}` that is indented more than its `{`, so that its own is probably missing.
  const Token* closedEarly() const { return closedEarly_; }

 private:
  struct Open {
    const Token* token;
    std::size_t indent;  ///< Of the line that its statement starts on, as far as can be told.
  };

  void read(const Token& token) {
    const std::string_view type = token.type;
    indent_ = token.startsLine || open_.empty() ? token.indent : indent_;
    if (type == ")" || type == "]" || type == "}" ||
        (isQuote(token) && innermost() && innermost()->type == type)) {
      close(token);
    } else if (isQuote(token) || type == "(" || type == "[" || type == "{" || type == "${") {
      open_.push_back({&token, indent_});
    }
  }

  void close(const Token& token) {
    if (open_.empty()) {
      return;
    }
    const Open opening = open_.back();
    open_.pop_back();
    if (token.type == "}" && token.startsLine) {
      if (token.indent < opening.indent && (!leftOpen_ || !isWithin(*leftOpen_, opening))) {
        leftOpen_ = opening.token;
      } else if (token.indent > opening.indent &&
                 (!closedEarly_ || !isWithin(*closedEarly_, opening))) {
        closedEarly_ = &token;
      }
    }
    indent_ = opening.indent;
  }

  /// One slip upsets all the brackets around it, so the innermost is the one to blame.
  static bool isWithin(const Token& token, const Open& opening) { return &token > opening.token; }

  std::vector<Open> open_;
  std::size_t indent_ = 0;
  const Token* tooDeep_ = nullptr;
  const Token* leftOpen_ = nullptr;
  const Token* closedEarly_ = nullptr;
};

Span tokenAt(std::string_view text, std::size_t offset) {
  while (offset < text.size() && isSpace(text[offset])) {
    ++offset;
  }
  const std::string_view rest = text.substr(offset);
  const auto word =
      static_cast<std::size_t>(std::ranges::find_if_not(rest, isNameCharacter) - rest.begin());
  return {offset, std::min(std::max<std::size_t>(word, 1), rest.size())};
}

std::string_view closerOf(const Token& opening) {
  return opening.type == "(" ? ")" : opening.type == "[" ? "]" : "}";
}

SyntaxError unexpected(std::string_view text, Span token) {
  const std::string_view written = text.substr(token.offset, token.length);
  if (written == "import" || written == "export") {
    return moduleSyntaxError(token, written);
  }
  const bool isString = written == "\"" || written == "'" || written == "`";
  return {token, isString ? "unexpected string" : fmt::format("unexpected {}", quote(written))};
}

/// The grammar is more lenient than the language, so it may have read on past the real error.
std::optional<SyntaxError> findEarlierError(std::string_view text, std::span<const Token> tokens) {
  constexpr std::string_view kBeforeOperand = ";{(,=<";
  std::string_view previous = ";";
  for (const Token& token : tokens) {
    const std::string_view rest = text.substr(token.span.offset);
    if (token.type == "identifier") {
      if (auto stray = findStrayCharacter(text, token.span)) {
        return stray;
      }
      if (previous != "." && &token == &tokens.back() &&
          isReservedWord(rest.substr(0, token.span.length))) {
        return unexpected(text, token.span);
      }
    } else if (token.type == "<" && kBeforeOperand.find(previous) != std::string_view::npos) {
      return SyntaxError{token.span, "unexpected '<'", "a script cannot contain HTML or JSX"};
    }
    previous = token.type;
  }
  return std::nullopt;
}

SyntaxError explainEarlyEnd(std::span<const Token> tokens, const OpenBrackets& brackets) {
  const Token* opening = brackets.innermost();
  if (!opening) {
    return {tokens.empty() ? Span() : tokens.back().span,
            "the code ends in the middle of a statement"};
  }
  const bool byIndent = opening->type == "{" && brackets.leftOpen() > opening;
  const Token& blamed = byIndent ? *brackets.leftOpen() : *opening;
  SyntaxError error{blamed.span, fmt::format("this '{}' is never closed", blamed.type),
                    fmt::format("add the missing '{}'", closerOf(blamed))};
  if (&blamed != &tokens.back()) {
    error.hint = {tokens.back().span, "the code ends here"};
  }
  return error;
}

}  // namespace

SyntaxError moduleSyntaxError(Span span, std::string_view what) {
  return {span, fmt::format("'{}' needs a module, but WebVerse runs only classic scripts", what),
          "give each file its own <script>, which all share one global scope, or bundle them"};
}

SyntaxError explainUnexpectedToken(std::string_view text, const ConcreteTree& tree,
                                   std::size_t maxDepth, std::vector<Span>& comments) {
  const std::vector<Token> tokens = tokensBefore(text, tree.root(), tree.errorOffset(), comments);
  const OpenBrackets brackets(tokens, maxDepth);
  if (brackets.tooDeep()) {
    return {.span = brackets.tooDeep()->span, .cause = SyntaxError::Cause::Nesting};
  }
  if (std::optional<SyntaxError> earlier = findEarlierError(text, tokens)) {
    return std::move(*earlier);
  }
  const Token* opening = brackets.innermost();
  const Span token = tokenAt(text, tree.errorOffset());
  if (opening && isQuote(*opening)) {
    if (text.substr(tree.errorOffset()).starts_with('\\')) {
      return {{token.offset, std::min<std::size_t>(2, text.size() - token.offset)},
              "invalid escape in a string",
              R"(write '\\' for a backslash, or '/' in a path)"};
    }
    return {opening->span, "this string is never closed",
            opening->type == "`" ? "" : "end it on this line, or put it between backticks"};
  }
  if (text.substr(token.offset).starts_with("/*")) {
    return {{token.offset, 2}, "this comment is never closed", "end it with '*/'"};
  }
  if (token.length == 0) {
    return explainEarlyEnd(tokens, brackets);
  }
  if (!tokens.empty() && tokens.back().type != "function" &&
      text.substr(tokens.back().span.offset).starts_with("function ")) {
    return {tokens.back().span, "unexpected 'function'", "a method is written without it"};
  }
  SyntaxError error = findStrayCharacter(text, token).value_or(unexpected(text, token));
  if (opening && opening->type != "{" && error.help.empty()) {
    error.hint = {opening->span, fmt::format("this '{}' is still open", opening->type)};
  } else if (opening && brackets.leftOpen() > opening) {
    error.hint = {brackets.leftOpen()->span, "by the indentation, this '{' lacks its '}'"};
  } else if (brackets.closedEarly() > opening) {
    error.hint = {brackets.closedEarly()->span, "by the indentation, this '}' lacks its '{'"};
  }
  return error;
}

}  // namespace worldc::js
