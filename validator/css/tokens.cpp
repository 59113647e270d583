#include "worldc/validator/css/tokens.h"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <utility>

#include <fmt/core.h>
#include <utf8/unchecked.h>

namespace worldc::css {
namespace {

constexpr std::size_t kMostHexDigits = 6;

bool isNameStart(char c) { return isLetter(c) || c == '_' || static_cast<unsigned char>(c) > 0x7f; }
bool isNameCharacter(char c) { return isNameStart(c) || isDigit(c) || c == '-'; }

char at(std::string_view text, std::size_t offset) {
  return offset < text.size() ? text[offset] : '\0';
}

struct Escape {
  std::size_t length;       ///< With its backslash.
  std::uint32_t codePoint;  ///< 0 if it stands for the character after the backslash.
};

Escape readEscape(std::string_view text) {
  const std::string_view digits = text.substr(1, kMostHexDigits);
  std::uint32_t codePoint = 0;
  const char* end =
      std::from_chars(digits.data(), digits.data() + digits.size(), codePoint, 16).ptr;
  const auto length = static_cast<std::size_t>(end - text.data());
  if (length == 1) {
    return {std::min<std::size_t>(2, text.size()), 0};
  }
  const bool isCharacter =
      codePoint != 0 && codePoint <= 0x10ffff && (codePoint < 0xd800 || codePoint > 0xdfff);
  return {length + (isSpace(at(text, length)) ? 1 : 0), isCharacter ? codePoint : 0xfffd};
}

std::size_t endOfName(std::string_view text, std::size_t offset) {
  while (isNameCharacter(at(text, offset)) || at(text, offset) == '\\') {
    offset += text[offset] == '\\' ? readEscape(text.substr(offset)).length : 1;
  }
  return offset;
}

/// Past `closer`, or else at a line break if that ends the token too.
std::size_t endOfEnclosed(std::string_view text, std::size_t offset, char closer) {
  for (; offset < text.size() && (text[offset] != '\n' || closer == ')'); ++offset) {
    if (text[offset] == closer) {
      return offset + 1;
    }
    offset += text[offset] == '\\' ? 1 : 0;
  }
  return std::min(offset, text.size());
}

Token readToken(std::string_view text) {
  const auto token = [&](TokenKind kind, std::size_t end) {
    return Token{text.substr(0, end), kind};
  };
  if (const std::size_t end = numberLengthOf(text); end > 0) {
    return token(TokenKind::Number, at(text, end) == '%'           ? end + 1
                                    : startsName(text.substr(end)) ? endOfName(text, end)
                                                                   : end);
  }
  if (startsName(text)) {
    const std::size_t end = endOfName(text, 0);
    if (at(text, end) != '(') {
      return token(TokenKind::Name, end);
    }
    const char next = at(text, text.find_first_not_of(" \t\r\n", end + 1));
    return equalIgnoringCase(text.substr(0, end), "url") && next != '"' && next != '\''
               ? token(TokenKind::Url, endOfEnclosed(text, end, ')'))
               : token(TokenKind::Function, end + 1);
  }
  const char first = text.front();
  if (first == '"' || first == '\'') {
    return token(TokenKind::String, endOfEnclosed(text, 1, first));
  }
  if ((first == '#' || first == '@') && endOfName(text, 1) > 1) {
    return token(first == '#' ? TokenKind::Hash : TokenKind::AtKeyword, endOfName(text, 1));
  }
  return token(TokenKind::Symbol, 1);
}

/// The bracket that closes what the token opens, if it opens anything.
char closerOf(const Token& token) {
  if (token.kind == TokenKind::Function || token.is('(')) {
    return ')';
  }
  return token.is('[') ? ']' : token.is('{') ? '}' : '\0';
}

}  // namespace

std::string_view Token::inner() const {
  const auto between = [this](std::size_t start, char closer) {
    const std::string_view rest = text.substr(start);
    return rest.substr(0, rest.size() - (rest.ends_with(closer) ? 1 : 0));
  };
  switch (kind) {
    case TokenKind::Function: return text.substr(0, text.size() - 1);
    case TokenKind::AtKeyword:
    case TokenKind::Hash: return text.substr(1);
    case TokenKind::String: return between(1, text.front());
    case TokenKind::Url: return trim(between(text.find('(') + 1, ')'));
    default: return text;
  }
}

std::string Token::value() const {
  std::string decoded;
  for (std::string_view rest = inner(); !rest.empty();) {
    const Escape escape = rest.front() == '\\' ? readEscape(rest) : Escape{1, 0};
    if (escape.codePoint == 0) {
      decoded += rest[escape.length - 1];
    } else {
      utf8::unchecked::append(escape.codePoint, std::back_inserter(decoded));
    }
    rest.remove_prefix(escape.length);
  }
  return decoded;
}

std::vector<Token> tokenize(std::string_view text) {
  constexpr std::size_t kUsualCount = 16;
  std::vector<Token> tokens;
  tokens.reserve(text.empty() ? 0 : kUsualCount);
  bool afterSpace = false;
  while (!text.empty()) {
    std::size_t length = 1;
    if (isSpace(text.front())) {
      afterSpace = true;
    } else if (text.starts_with("/*")) {
      length = std::min(text.find("*/", 2), text.size() - 2) + 2;
    } else if (text.starts_with("<!--") || text.starts_with("-->")) {
      length = text.front() == '<' ? 4 : 3;  // Old pages hide their styles from older browsers.
    } else {
      tokens.push_back(readToken(text));
      tokens.back().afterSpace = std::exchange(afterSpace, false);
      length = tokens.back().text.size();
    }
    text.remove_prefix(length);
  }
  return tokens;
}

std::size_t numberLengthOf(std::string_view text) {
  const auto pastSign = [&](std::size_t offset) {
    return offset + (at(text, offset) == '+' || at(text, offset) == '-' ? 1 : 0);
  };
  const auto pastDigits = [&](std::size_t offset) {
    while (isDigit(at(text, offset))) {
      ++offset;
    }
    return offset;
  };
  const std::size_t start = pastSign(0);
  if (!isDigit(at(text, start + (at(text, start) == '.' ? 1 : 0)))) {
    return 0;
  }
  std::size_t end = pastDigits(start);
  end = at(text, end) == '.' ? pastDigits(end + 1) : end;
  const bool hasExponent =
      (at(text, end) == 'e' || at(text, end) == 'E') && isDigit(at(text, pastSign(end + 1)));
  return hasExponent ? pastDigits(pastSign(end + 1)) : end;
}

bool startsName(std::string_view text) {
  const char first = at(text, text.starts_with('-') ? 1 : 0);
  return isNameStart(first) || first == '\\' || text.starts_with("--");
}

std::string escapeName(std::string_view name) {
  std::string escaped;
  for (const char c : name) {
    if (isDigit(c) && (escaped.empty() || escaped == "-")) {
      escaped += fmt::format("\\3{} ", c);
    } else {
      escaped.append(isNameCharacter(c) ? "" : "\\").push_back(c);
    }
  }
  return escaped;
}

std::string_view textOf(Tokens tokens) {
  return tokens.empty() ? ""
                        : std::string_view(tokens.front().text.begin(), tokens.back().text.end());
}

Tokens takeUntil(Tokens& tokens, std::string_view symbols) {
  const Tokens all = tokens;
  while (!tokens.empty() &&
         std::ranges::none_of(symbols, [&](char symbol) { return tokens.front().is(symbol); })) {
    if (closerOf(tokens.front()) != '\0') {
      takeBracketed(tokens);
    } else {
      tokens = tokens.subspan(1);
    }
  }
  return all.first(all.size() - tokens.size());
}

Tokens takeBracketed(Tokens& tokens) {
  std::string closers(1, closerOf(tokens.front()));
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    if (tokens[i].is(closers.back())) {
      closers.pop_back();
    } else if (const char closer = closerOf(tokens[i]); closer != '\0') {
      closers.push_back(closer);
    }
    if (closers.empty()) {
      return std::exchange(tokens, tokens.subspan(i + 1)).subspan(1, i - 1);
    }
  }
  return std::exchange(tokens, {}).subspan(1);
}

bool take(Tokens& tokens, char symbol) {
  const bool found = !tokens.empty() && tokens.front().is(symbol);
  tokens = tokens.subspan(found ? 1 : 0);
  return found;
}

std::vector<Tokens> splitAtCommas(Tokens tokens) {
  std::vector<Tokens> parts{takeUntil(tokens, ",")};
  while (take(tokens, ',')) {
    parts.push_back(takeUntil(tokens, ","));
  }
  return parts;
}

}  // namespace worldc::css
