#pragma once

// The tokenizer of the HTML standard, section 13.2.5. Tokens point into the page, undecoded.

#include <cstdint>
#include <string_view>
#include <vector>

namespace worldc::html {

enum class TokenKind : std::uint8_t {
  Text,
  StartTag,
  EndTag,
  Comment,
  Cdata,
  Doctype,
  Ignored,
  End
};

struct RawAttribute {
  std::string_view name;
  std::string_view value;
};

struct Token {
  TokenKind kind = TokenKind::End;
  std::string_view text;  ///< All of it.
  std::string_view name;  ///< Of a tag.
  std::vector<RawAttribute> attributes;
  bool selfClosing = false;
};

class Tokenizer {
 public:
  explicit Tokenizer(std::string_view page) : rest_(page) {}

  /// The token lasts until the next call. Only within SVG and MathML is CDATA not a comment.
  const Token& next(bool inForeignContent);

  /// Takes all up to the end tag of the element, such as a `<script>`, that has just started.
  std::string_view takeRawText(std::string_view lowerCaseName);

 private:
  TokenKind readMarkup(bool inForeignContent);
  bool readTag();
  void readAttribute();
  void skipComment();
  void skipPast(std::string_view marker);

  std::string_view rest_;
  Token token_;
};

}  // namespace worldc::html
