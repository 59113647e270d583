#include "worldc/validator/syntax/js/statement_runs.h"

#include <algorithm>
#include <optional>

#include "worldc/format/model/record.h"
#include "worldc/validator/syntax/js/words.h"

namespace worldc::js {
namespace {

class RunFinder {
 public:
  explicit RunFinder(std::string_view text) : text_(text) {}

  StatementRuns find(std::size_t maxDepth) && {
    while (at_ < text_.size()) {
      step();
      if (open_.size() > maxDepth + 1) {
        return {.tooDeep = at_};
      }
    }
    if (open_.size() == 1) {
      endRun(text_.size());
    }
    return {std::move(runs_)};
  }

 private:
  static constexpr std::size_t kLeastBytes = 512;
  static constexpr std::size_t kEnoughBytes = std::size_t{16} << 10;
  static constexpr std::size_t kMostBytes = std::size_t{96} << 10;

  struct Bracket {
    char opening;  ///< A backtick for the `${` of a template.
    std::optional<std::size_t> runStart;
  };

  void step() {
    const char c = text_[at_];
    if (isSpace(c)) {
      afterBreak_ = afterBreak_ || c == '\n';
      ++at_;
      return;
    }
    if (c == '/' && skipComment()) {
      return;
    }
    if (isNameCharacter(c)) {
      readWord();
    } else {
      ++at_;
      readSymbol(c);
    }
    afterBreak_ = false;
  }

  bool skipComment() {
    const std::string_view rest = text_.substr(at_);
    if (!rest.starts_with("//") && !rest.starts_with("/*")) {
      return false;
    }
    at_ += rest[1] == '/' ? std::min(rest.find('\n'), rest.size())
                          : std::min(rest.find("*/", 2), rest.size()) + 2;
    return true;
  }

  void readWord() {
    const std::size_t start = at_;
    while (at_ < text_.size() && isNameCharacter(text_[at_])) {
      ++at_;
    }
    const std::string_view word = text_.substr(start, at_ - start);
    const bool followsStatement = previous_ == ';' || (previous_ == '}' && afterBreak_);
    if (Bracket& block = open_.back();
        followsStatement && block.opening == '{' &&
        std::ranges::count(words("class", "const", "for", "function", "if", "let", "var"), word)) {
      if (!block.runStart || start - *block.runStart >= kEnoughBytes) {
        endRun(start);
        block.runStart = start;
      }
    }
    previous_ = equalNames(word, "return") ? '=' : 'a';
  }

  void readSymbol(char c) {
    if (c == '(' || c == '[' || c == '{') {
      const bool isBody = c == '{' && (previous_ == ')' || previous_ == '>');
      open_.push_back({c, isBody ? std::optional(at_) : std::nullopt});
    } else if ((c == ')' || c == ']' || c == '}') && open_.size() > 1) {
      if (c == '}') {
        endRun(at_ - 1);
      }
      c = open_.back().opening == '`' ? '`' : c;
      open_.pop_back();
    }
    const bool followsOperand = previous_ == 'a' || previous_ == ')' || previous_ == ']';
    if (c == '"' || c == '\'' || c == '`' || (c == '/' && !followsOperand)) {
      skipQuoted(c);
    } else {
      previous_ = c;
    }
  }

  /// Or as far as the next `${` of a template.
  void skipQuoted(char quote) {
    previous_ = 'a';
    for (bool inClass = false; at_ < text_.size();) {
      const char c = text_[at_++];
      inClass = quote == '/' && (c == '[' || (inClass && c != ']'));
      if ((c == quote && !inClass) || (c == '\n' && quote != '`')) {
        return;
      }
      if (c == '{' && quote == '`' && text_[at_ - 2] == '$') {
        open_.push_back({'`'});
        previous_ = '=';
        return;
      }
      at_ += c == '\\' ? 1 : 0;
    }
  }

  /// A run takes the place of those within it, unless it is so long that they share the work
  /// better.
  void endRun(std::size_t end) {
    const std::optional<std::size_t> start = open_.back().runStart;
    if (!start || end - *start < kLeastBytes || end - *start > kMostBytes) {
      return;
    }
    while (!runs_.empty() && runs_.back().offset >= *start) {
      runs_.pop_back();
    }
    runs_.push_back({*start, end - *start});
  }

  std::string_view text_;
  std::size_t at_ = 0;
  char previous_ = ';';  ///< The last symbol; `a` after an operand, and `=` before one.
  bool afterBreak_ = false;
  std::vector<Bracket> open_{{'{'}};
  std::vector<Span> runs_;
};

}  // namespace

StatementRuns findStatementRuns(std::string_view text, std::size_t maxDepth) {
  return RunFinder(text).find(maxDepth);
}

}  // namespace worldc::js
