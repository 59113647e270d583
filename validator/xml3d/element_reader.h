#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "worldc/format/support/text.h"
#include "worldc/validator/syntax/node_set.h"
#include "worldc/validator/xml3d/token.h"

namespace worldc::xml3d {

/// Names are matched in any letter case, as HTML has them. It claims nothing.
const syntax::Attribute* findAttribute(const syntax::Element& element, std::string_view name);

/// Reads and claims the attributes of one element. A value that xml3d.js would ignore gets a
/// warning and stays unclaimed, to become an extra.
class ElementReader {
 public:
  ElementReader(const Source& source, const syntax::Element& element, syntax::NodeSet& claimed,
                Faults& faults)
      : source_(source), element_(element), claimed_(claimed), faults_(faults) {}

  const Source& source() const { return source_; }
  const syntax::Element& element() const { return element_; }
  syntax::NodeSet& claimed() const { return claimed_; }
  Faults& faults() const { return faults_; }
  Place place() const;

  /// The trimmed value, or nothing if the attribute is absent or blank.
  std::optional<Token> token(std::string_view name) const;
  std::string_view text(std::string_view name) const;
  Token content() const { return {element_.text, &source_, syntax::Value(element_)}; }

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

  /// Leaves the token's attribute to become an extra, if it is one of this document's.
  void release(const Token& token) const;

  void refuseWord(const Token& token, std::span<const std::string_view> known) const;

 private:
  const Source& source_;
  const syntax::Element& element_;
  syntax::NodeSet& claimed_;
  Faults& faults_;
};

}  // namespace worldc::xml3d
