#include "worldc/validator/xml3d/token.h"

#include <algorithm>

#include "worldc/format/support/text.h"
#include "worldc/validator/syntax/places.h"

namespace worldc::xml3d {
namespace {

bool endsWord(char c) {
  constexpr std::string_view kPunctuation = ",:;=(){}[]'\"";
  return !isLetter(c) && !isDigit(c) &&
         (isSpace(c) || kPunctuation.find(c) != std::string_view::npos);
}

}  // namespace

Place Token::place() const {
  return text.empty() && trim(value.text()).empty() ? syntax::placeOf(*source, value)
                                                    : syntax::placeOf(*source, value, text);
}

bool Scanner::atEnd() { return rest().text.empty(); }

bool Scanner::take(char symbol) {
  const bool found = rest().text.starts_with(symbol);
  rest_.remove_prefix(found ? 1 : 0);
  return found;
}

Token Scanner::word() {
  const std::string_view text = rest().text;
  const std::string_view taken(text.begin(), std::ranges::find_if(text, endsWord));
  rest_.remove_prefix(taken.size());
  return token_.with(taken);
}

std::optional<Token> Scanner::quotedText() {
  const std::string_view text = rest().text;
  const bool opens = text.starts_with('\'') || text.starts_with('"');
  const std::size_t end = opens ? text.find(text.front(), 1) : std::string_view::npos;
  if (end == std::string_view::npos) {
    return std::nullopt;
  }
  rest_.remove_prefix(end + 1);
  return token_.with(text.substr(1, end - 1));
}

Token Scanner::rest() {
  rest_ = trim(rest_);
  return token_.with(rest_);
}

std::vector<Token> splitToken(const Token& token, char separator) {
  std::vector<Token> parts;
  for (const std::string_view part : split(token.text, separator)) {
    if (!trim(part).empty()) {
      parts.push_back(token.with(trim(part)));
    }
  }
  return parts;
}

std::vector<Token> wordsIn(const Token& token) {
  std::vector<Token> parts;
  for (const std::string_view word : splitWords(token.text)) {
    parts.push_back(token.with(word));
  }
  return parts;
}

}  // namespace worldc::xml3d
