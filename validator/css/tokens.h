#pragma once

// The tokens of CSS Syntax Level 3. Comments and white space give none.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/format/support/text.h"

namespace worldc::css {

enum class TokenKind : std::uint8_t {
  Name,
  Function,  ///< A name, with the `(` after it.
  AtKeyword,
  Hash,
  String,
  Url,     ///< `url(...)` without quotes.
  Number,  ///< With its unit or `%`, if it has one.
  Symbol,
};

struct Token {
  std::string_view text;  ///< As it is written.
  TokenKind kind = TokenKind::Symbol;
  bool afterSpace = false;

  bool is(char symbol) const { return kind == TokenKind::Symbol && text.front() == symbol; }
  bool isName(std::string_view name) const {
    return kind == TokenKind::Name && equalIgnoringCase(text, name);
  }
  bool isFunction(std::string_view name) const {
    return kind == TokenKind::Function && equalIgnoringCase(inner(), name);
  }

  /// Without its `#`, `@`, quotes or parentheses. Escapes are still as they are written.
  std::string_view inner() const;
  /// `inner`, with its escapes decoded.
  std::string value() const;
};

using Tokens = std::span<const Token>;

std::vector<Token> tokenize(std::string_view text);

/// How much of a number's token is the number. The rest is its unit.
std::size_t numberLengthOf(std::string_view text);

/// Whether it starts as a name must, which rules out a digit.
bool startsName(std::string_view text);

/// `name` with an escape for each character that a name cannot have.
std::string escapeName(std::string_view name);

/// The text from the first through the last. They must all come from one text.
std::string_view textOf(Tokens tokens);

/// Removes what comes before the first of `symbols` that is in no brackets, and gives it.
Tokens takeUntil(Tokens& tokens, std::string_view symbols);

/// Removes the opening bracket or function that comes first, through its closing bracket or else
/// the end. Gives what is in between.
Tokens takeBracketed(Tokens& tokens);

/// Removes the symbol if it comes first.
bool take(Tokens& tokens, char symbol);

/// The parts between the commas that are in no brackets.
std::vector<Tokens> splitAtCommas(Tokens tokens);

}  // namespace worldc::css
