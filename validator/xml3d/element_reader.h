#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "worldc/format/support/text.h"
#include "worldc/validator/xml3d/token.h"

namespace worldc::xml3d {

/// Names are matched in any letter case, as HTML has them. It claims nothing.
const xml::Attribute* findAttribute(const xml::Element& element, std::string_view name);

/// Reads and claims the attributes of one element. A value that xml3d.js would ignore gets a
/// warning and stays unclaimed, to become an extra.
class ElementReader {
 public:
  ElementReader(const Source& source, const xml::Element& element, Faults& faults)
      : source_(source), element_(element), faults_(faults) {}

  const Source& source() const { return source_; }
  const xml::Element& element() const { return element_; }
  Faults& faults() const { return faults_; }
  Place place() const;

  /// The trimmed value, or nothing if the attribute is absent or blank.
  std::optional<Token> token(std::string_view name) const;
  std::string_view text(std::string_view name) const;
  Token content() const { return {element_.text, &source_, xml::Value(element_)}; }

  /// A bare attribute is true, as in HTML.
  bool flag(std::string_view name, bool otherwise = false) const;
  /// Fills `numbers` if the attribute holds exactly as many, parted by white space.
  void numbers(std::string_view name, std::span<double> numbers) const;
  float number(std::string_view name, float otherwise) const;

  template <Vocabulary Word>
  void word(const std::optional<Token>& token, Word& target) const {
    if (!token) {
      return;
    }
    if (const std::optional<Word> meaning = meaningOf<Word>(lowerCase(token->text))) {
      target = *meaning;
    } else {
      refuseWord(*token, wordsOf(Word{}));
    }
  }

  void refuseWord(const Token& token, std::span<const std::string_view> known) const;

 private:
  const Source& source_;
  const xml::Element& element_;
  Faults& faults_;
};

}  // namespace worldc::xml3d
