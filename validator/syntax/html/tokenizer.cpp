#include "worldc/validator/syntax/html/tokenizer.h"

#include <algorithm>

#include "worldc/format/support/text.h"

namespace worldc::html {
namespace {

constexpr bool isHtmlSpace(char c) { return isSpace(c) || c == '\f'; }
constexpr bool endsTagName(char c) { return isHtmlSpace(c) || c == '/' || c == '>'; }

std::string_view takeFirst(std::string_view& text, std::size_t size) {
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(taken.size());
  return taken;
}

template <class Predicate>
std::string_view takeUntil(std::string_view& text, Predicate stop, std::size_t least = 0) {
  const auto* end = std::find_if(text.begin() + least, text.end(), stop);
  return takeFirst(text, static_cast<std::size_t>(end - text.begin()));
}

void skipHtmlSpace(std::string_view& text) {
  takeUntil(text, [](char c) { return !isHtmlSpace(c); });
}

bool startsWithTag(std::string_view text, std::string_view opener, std::string_view name) {
  const std::size_t size = opener.size() + name.size();
  return text.size() > size && text.starts_with(opener) &&
         equalIgnoringCase(text.substr(opener.size(), name.size()), name) &&
         endsTagName(text[size]);
}

/// Within `<!--`, a script may write out a `<script>` of its own, whose end tag does not end it.
std::size_t lengthOfScript(std::string_view text) {
  enum class State : std::uint8_t { Plain, Escaped, DoubleEscaped };
  State state = State::Plain;
  for (std::size_t at = 0; (at = text.find_first_of("<>", at)) != std::string_view::npos; ++at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with('>')) {
      state = text.substr(0, at).ends_with("--") ? State::Plain : state;
    } else if (startsWithTag(rest, "</", "script")) {
      if (state != State::DoubleEscaped) {
        return at;
      }
      state = State::Escaped;
    } else if (state == State::Plain && rest.starts_with("<!--")) {
      state = State::Escaped;
    } else if (state == State::Escaped && startsWithTag(rest, "<", "script")) {
      state = State::DoubleEscaped;
    }
  }
  return text.size();
}

}  // namespace

const Token& Tokenizer::next(bool inForeignContent) {
  const char* const start = rest_.data();
  const char second = rest_.size() > 1 && rest_.front() == '<' ? rest_[1] : '\0';
  if (isLetter(second) || second == '!' || second == '?' || (second == '/' && rest_.size() > 2)) {
    token_.kind = readMarkup(inForeignContent);
  } else {
    token_.kind = rest_.empty() ? TokenKind::End : TokenKind::Text;
    takeFirst(rest_, rest_.find('<', 1));
  }
  token_.text = {start, rest_.data()};
  return token_;
}

TokenKind Tokenizer::readMarkup(bool inForeignContent) {
  const bool closes = rest_[1] == '/';
  if (isLetter(rest_[closes ? 2 : 1])) {
    rest_.remove_prefix(closes ? 2 : 1);
    const TokenKind kind = closes ? TokenKind::EndTag : TokenKind::StartTag;
    return readTag() ? kind : TokenKind::Ignored;
  }
  if (rest_.starts_with("<!--")) {
    skipComment();
    return TokenKind::Comment;
  }
  if (inForeignContent && rest_.starts_with("<![CDATA[")) {
    skipPast("]]>");
    return TokenKind::Cdata;
  }
  const TokenKind kind = rest_.starts_with("</>")                             ? TokenKind::Ignored
                         : equalIgnoringCase(rest_.substr(0, 9), "<!DOCTYPE") ? TokenKind::Doctype
                                                                              : TokenKind::Comment;
  skipPast(">");
  return kind;
}

/// Whether the tag ends before the page does.
bool Tokenizer::readTag() {
  token_.name = takeUntil(rest_, endsTagName);
  token_.attributes.clear();
  for (;;) {
    token_.selfClosing =
        takeUntil(rest_, [](char c) { return !isHtmlSpace(c) && c != '/'; }).ends_with('/');
    if (rest_.empty() || rest_.front() == '>') {
      return !takeFirst(rest_, 1).empty();
    }
    readAttribute();
  }
}

void Tokenizer::readAttribute() {
  RawAttribute& attribute = token_.attributes.emplace_back();
  attribute.name = takeUntil(
      rest_, [](char c) { return endsTagName(c) || c == '='; }, 1);
  attribute.value = rest_.substr(0, 0);
  skipHtmlSpace(rest_);
  if (!rest_.starts_with('=')) {
    return;
  }
  rest_.remove_prefix(1);
  skipHtmlSpace(rest_);
  if (rest_.starts_with('"') || rest_.starts_with('\'')) {
    const char quote = takeFirst(rest_, 1).front();
    attribute.value = takeFirst(rest_, rest_.find(quote));
    takeFirst(rest_, 1);
  } else {
    attribute.value = takeUntil(rest_, [](char c) { return isHtmlSpace(c) || c == '>'; });
  }
}

/// `<!-->` and `<!--->` are whole comments, and `--!>` ends one too.
void Tokenizer::skipComment() {
  constexpr std::size_t kOpener = 4;
  std::size_t end = rest_.find('>', kOpener);
  while (end != std::string_view::npos && !rest_.substr(0, end).ends_with("--") &&
         !rest_.substr(kOpener, end - kOpener).ends_with("--!")) {
    end = rest_.find('>', end + 1);
  }
  takeFirst(rest_, end == std::string_view::npos ? end : end + 1);
}

void Tokenizer::skipPast(std::string_view marker) {
  takeFirst(rest_, rest_.find(marker));
  takeFirst(rest_, marker.size());
}

std::string_view Tokenizer::takeRawText(std::string_view lowerCaseName) {
  if (lowerCaseName == "script") {
    return takeFirst(rest_, lengthOfScript(rest_));
  }
  std::size_t end = lowerCaseName == "plaintext" ? std::string_view::npos : rest_.find('<');
  while (end != std::string_view::npos && !startsWithTag(rest_.substr(end), "</", lowerCaseName)) {
    end = rest_.find('<', end + 1);
  }
  return takeFirst(rest_, end);
}

}  // namespace worldc::html
