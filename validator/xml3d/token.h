#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/validator/diagnostics/findings.h"
#include "worldc/validator/syntax/tree.h"

namespace worldc::xml3d {

/// A piece of authored text that knows where it stands.
struct Token {
  std::string_view text;
  const Source* source;
  syntax::Value value;  ///< `text` lies within it, or else directly in the source.

  Place place() const;
  /// `part` lies within `text`.
  Token with(std::string_view part) const { return {part, source, value}; }
  Finding finding(Code code, std::string message, std::string help = {}) const {
    return {code, place(), std::move(message), std::move(help)};
  }
};

/// Walks through one of XML3D's small languages, skipping white space before each item.
class Scanner {
 public:
  explicit Scanner(const Token& token) : token_(token), rest_(token.text) {}

  bool atEnd();
  /// Whether `symbol` comes next; if so, it is consumed.
  bool take(char symbol);
  /// Everything up to white space or punctuation; empty if that comes first.
  Token word();
  /// The text between single or double quotes.
  std::optional<Token> quotedText();
  /// What has not been consumed.
  Token rest();

 private:
  Token token_;
  std::string_view rest_;
};

/// The trimmed parts between separators, less the empty ones.
std::vector<Token> splitToken(const Token& token, char separator);
std::vector<Token> wordsIn(const Token& token);

}  // namespace worldc::xml3d
