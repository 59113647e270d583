// The tokens that tree-sitter's JavaScript grammar leaves to an external scanner. The grammar's own
// scanner takes quadratic time on a run of comments, takes `in_use` for the operator `in`, and
// depends on the locale.

#include <cstdint>
#include <string_view>

#include <tree_sitter/parser.h>

namespace {

/// In the order of the grammar's `externals`. `LogicalOr` and the next two only tell where the
/// parser is.
enum External : std::uint8_t {
  AutomaticSemicolon,
  TemplateText,
  TernaryMark,
  HtmlComment,
  LogicalOr,
  EscapeSequence,
  RegexPattern,
  JsxText,  ///< Stands for a comment that is never closed, as no script has a place for either.
};

bool breaksLine(std::int32_t c) { return c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029; }

bool isBlank(std::int32_t c) {
  return c < 0x80 ? c == ' ' || c == '\t' || c == '\v' || c == '\f'
                  : c == 0xa0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200b) || c == 0x202f ||
                        c == 0x205f || c == 0x3000 || c == 0xfeff;
}

class Scanner {
 public:
  Scanner(TSLexer& lexer, const bool* expected) : lexer_(lexer), expected_(expected) {}

  bool scan() {
    if (expected_[TemplateText]) {
      // Error recovery expects every token at once.
      return !expected_[AutomaticSemicolon] && scanTemplateText();
    }
    if (expected_[EscapeSequence] || expected_[RegexPattern]) {
      return false;
    }
    lexer_.mark_end(&lexer_);
    skipSpace();
    if (next() == '?') {
      return expected_[TernaryMark] && scanTernaryMark();
    }
    if (next() == '<') {
      return scanHtmlComment("<!--");
    }
    if (!expected_[AutomaticSemicolon]) {
      return take('/') ? take('*') && !skipRestOfBlockComment() && accept(JsxText)
                       : afterBreak_ && scanHtmlComment("-->");
    }
    lexer_.result_symbol = AutomaticSemicolon;
    return endsStatement();
  }

 private:
  std::int32_t next() const { return lexer_.lookahead; }
  bool atEnd() const { return next() == 0 && lexer_.eof(&lexer_); }
  bool atDigit() const { return next() >= '0' && next() <= '9'; }
  void advance() { lexer_.advance(&lexer_, false); }

  bool take(char c) {
    if (next() != c) {
      return false;
    }
    advance();
    return true;
  }

  bool take(std::string_view text) {
    while (!text.empty() && take(text.front())) {
      text.remove_prefix(1);
    }
    return text.empty();
  }

  bool accept(External token) {
    lexer_.result_symbol = token;
    lexer_.mark_end(&lexer_);
    return true;
  }

  void skipSpace() {
    for (; isBlank(next()) || breaksLine(next()); lexer_.advance(&lexer_, true)) {
      afterBreak_ = afterBreak_ || breaksLine(next());
    }
  }

  bool scanTemplateText() {
    for (bool isEmpty = true; !atEnd(); isEmpty = false) {
      accept(TemplateText);
      if (next() == '`' || next() == '\\') {
        return !isEmpty;
      }
      const bool isDollar = next() == '$';
      advance();
      if (isDollar && next() == '{') {
        return !isEmpty;
      }
    }
    return false;
  }

  /// `a?.5:1` has one, unlike `a?.b` and `a??b`.
  bool scanTernaryMark() {
    advance();
    accept(TernaryMark);
    return take('.') ? atDigit() : next() != '?';
  }

  bool scanHtmlComment(std::string_view opening) {
    if (!take(opening)) {
      return false;
    }
    while (!atEnd() && !breaksLine(next())) {
      advance();
    }
    return accept(HtmlComment);
  }

  /// Whether it is closed.
  bool skipRestOfBlockComment() {
    while (!atEnd()) {
      if (take("*/")) {
        return true;
      }
      if (next() != '*') {
        afterBreak_ = afterBreak_ || breaksLine(next());
        advance();
      }
    }
    return false;
  }

  /// The parser asks again after each comment, so the answer waits for the last line break before
  /// the next token. No comment is then read more than a few times.
  bool endsStatement() {
    bool breaks = afterBreak_;
    for (bool isFirst = true; take('/'); isFirst = false) {
      if (!take('*')) {
        return breaks && next() != '/' && !expected_[LogicalOr];
      }
      afterBreak_ = false;
      if (!skipRestOfBlockComment()) {
        return isFirst && accept(JsxText);
      }
      if (isFirst) {
        breaks = breaks || afterBreak_;
        afterBreak_ = false;
      }
      skipSpace();
      if (!breaks || afterBreak_) {
        return false;
      }
    }
    return atEnd() || next() == '}' || (breaks && startsStatement());
  }

  /// Whether the token that starts a line cannot go on with what came before.
  bool startsStatement() {
    constexpr std::string_view kNeverFirst = ",;:=?%^&|<>)]";
    const std::int32_t first = next();
    // A `(` may also open the parameters of a method.
    if (first == '(' ||
        (first < 0x80 && kNeverFirst.find(static_cast<char>(first)) != std::string_view::npos)) {
      return false;
    }
    const bool afterOperand = expected_[LogicalOr];
    advance();
    switch (first) {
      // The grammar would take `[...a]` or `[]` for a subscript of an arrow function before it.
      case '[': return !afterOperand || next() == ']' || take("...");
      case '`':
      case '*': return !afterOperand;
      case '+':
      case '-': return !afterOperand || next() == first;
      case '.': return atDigit();
      case '!': return next() != '=';
      case 'i': return !take('n') || (inWord() && (!take("stanceof") || inWord()));
      default: return true;
    }
  }

  bool inWord() const {
    const std::int32_t c = next();
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || atDigit() || c == '_' || c == '$' ||
           (c >= 0x80 && !isBlank(c) && !breaksLine(c));
  }

  TSLexer& lexer_;
  const bool* expected_;
  bool afterBreak_ = false;
};

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the grammar chooses these names.
extern "C" {

void* tree_sitter_javascript_external_scanner_create() { return nullptr; }
void tree_sitter_javascript_external_scanner_destroy(void* /*state*/) {}
unsigned tree_sitter_javascript_external_scanner_serialize(void* /*state*/, char* /*bytes*/) {
  return 0;
}
void tree_sitter_javascript_external_scanner_deserialize(void* /*state*/, const char* /*bytes*/,
                                                         unsigned /*size*/) {}
bool tree_sitter_javascript_external_scanner_scan(void* /*state*/, TSLexer* lexer,
                                                  const bool* expected) {
  return Scanner(*lexer, expected).scan();
}
}
// NOLINTEND(readability-identifier-naming)
