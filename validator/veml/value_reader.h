#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "worldc/format/model/geometry.h"
#include "worldc/format/model/kinds.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/read_context.h"
#include "worldc/validator/syntax/node_set.h"
#include "worldc/validator/url.h"
#include "worldc/validator/veml/document.h"

namespace worldc::veml {

/// Turns authored text into typed values, and reports what is wrong with it.
///
/// `read` claims the value and returns true if it could be read. Otherwise the target keeps its
/// default and the text stays unclaimed, to become an extra.
class ValueReader {
 public:
  ValueReader(const Document& document, const ReadContext& context, syntax::NodeSet& claimed,
              Faults& faults)
      : source_(document.source),
        unexpected_(document.validation.unexpected),
        context_(context),
        claimed_(claimed),
        faults_(faults) {}

  /// A reader for another thread, which reads other elements of the same document.
  ValueReader(const ValueReader& main, Faults& faults)
      : source_(main.source_),
        unexpected_(main.unexpected_),
        context_(main.context_),
        claimed_(main.claimed_),
        faults_(faults) {}

  const Source& source() const { return source_; }
  const ReadContext& context() const { return context_; }

  /// What has been read into typed fields. All else becomes an extra of the world, so nothing
  /// authored can be lost by oversight.
  const syntax::NodeSet& claimed() const { return claimed_; }
  void claim(const syntax::Value& value) { claimed_.insert(value); }
  void claim(const syntax::Element& element) { claimed_.insert(element); }

  /// The first child of that name, claimed for the caller that is about to read its content.
  const syntax::Element* claimChild(const syntax::Element& parent, std::string_view name) {
    const syntax::Element* child = parent.child(name);
    if (child) {
      claim(*child);
    }
    return child;
  }

  /// Claims and visits every child of that name.
  template <class Visit>
  void forEachChild(const syntax::Element& parent, std::string_view name, Visit visit) {
    for (const syntax::Element& child : parent.children()) {
      if (child.is(name)) {
        claim(child);
        visit(child);
      }
    }
  }

  /// Whether the schema has no place for it, which has been reported.
  bool isUnexpected(const syntax::Element& element) const { return unexpected_.contains(element); }
  bool isUnexpected(const syntax::Value& value) const {
    return isUnexpected(value.element()) || unexpected_.contains(value);
  }

  /// For a finding that needs more than `report` gives it.
  Finding findingAt(Code code, const syntax::Value& value, std::string message,
                    std::string help = {}) const;
  void report(Finding finding) const { faults_.push_back(std::move(finding)); }
  void report(Code code, const syntax::Value& value, std::string message,
              std::string help = {}) const;
  void report(Code code, const syntax::Element& element, std::string message,
              std::string help = {}) const;
  /// `part` lies within the value's text.
  void reportPart(Code code, const syntax::Value& value, std::string_view part, std::string message,
                  std::string help) const;

  bool read(const syntax::Value& value, std::string& text);
  bool read(const syntax::Value& value, double& number);
  bool read(const syntax::Value& value, float& number);
  bool read(const syntax::Value& value, std::int32_t& number);
  bool read(const syntax::Value& value, bool& flag);
  /// `parser` is the player that takes this text for a colour.
  bool read(const syntax::Value& value, Color& color, Player parser = Player::Webverse);
  /// An empty element means no colour.
  bool read(const syntax::Value& value, std::optional<Color>& color,
            Player parser = Player::Webverse);
  /// From `x,y,z`.
  bool read(const syntax::Value& value, Vec3& point);
  /// Also notes the file as one that the document needs. Blank text means no file.
  bool read(const syntax::Value& value, Url& url);

  template <Vocabulary Word>
  bool read(const syntax::Value& value, Word& word) {
    // The schema lists these words, so it has reported a wrong one already.
    constexpr bool kListedBySchema = std::is_same_v<Word, HorizontalAlignment> ||
                                     std::is_same_v<Word, VerticalAlignment> ||
                                     std::is_same_v<Word, TextWrap>;
    const std::optional<Word> meaning = meaningOf<Word>(lowerCase(trim(value.text())));
    if (meaning) {
      word = *meaning;
      claim(value);
    } else if (!kListedBySchema) {
      reportUnknownWord(value, wordsOf(Word{}),
                        std::is_same_v<Word, TerrainType> ? Player::Webverse : Player::None);
    }
    return meaning.has_value();
  }

  template <class T>
  bool read(const syntax::Value& value, std::optional<T>& maybe) {
    T result{};
    const bool readable = read(value, result);
    if (readable) {
      maybe = result;
    }
    return readable;
  }

  /// Whether it is present and could be read.
  template <class T>
  bool readAttribute(const syntax::Element& element, std::string_view name, T& target) {
    const auto value = syntax::attributeValue(element, name);
    return value && read(*value, target);
  }

  template <class T>
  bool readChild(const syntax::Element& element, std::string_view name, T& target) {
    const auto value = syntax::childValue(element, name);
    return value && read(*value, target);
  }

  /// Fills each field of a record from the attribute of its name: `fontSize` from `font-size`.
  template <Record T>
  void readAttributes(const syntax::Element& element, T& record) {
    forEachField(record, [&](std::string_view name, auto& field) {
      this->readAttribute(element, kebabCase(name), field);
    });
  }

  /// Fills each field of a record from the child of its name.
  template <Record T>
  void readChildren(const syntax::Element& element, T& record) {
    forEachField(record, [&](std::string_view name, auto& field) {
      this->readChild(element, kebabCase(name), field);
    });
  }

  void reportUnknownWord(const syntax::Value& value, std::span<const std::string_view> known,
                         Player breaks = Player::None) const;
  /// Reports a value that is present but blank.
  void requireText(const std::optional<syntax::Value>& value) const;
  /// Reports a number, read from `value`, that lies outside 0 to 1.
  void requireFraction(const std::optional<syntax::Value>& value, double number,
                       std::string_view help) const;

  /// Counts the uses that another reader has noted, as if they came next.
  void addResources(std::vector<ResourceUse> uses);
  std::vector<ResourceUse> takeResources() { return std::move(resources_); }

 private:
  template <class Number>
  bool readNumber(const syntax::Value& value, Number& number);
  std::string mendUrl(const syntax::Value& value) const;

  const Source& source_;
  const syntax::NodeSet& unexpected_;
  const ReadContext& context_;
  syntax::NodeSet& claimed_;
  Faults& faults_;
  std::vector<ResourceUse> resources_;
  /// Indexes into `resources_`, by each URL as written and as normalised.
  std::unordered_map<std::string, std::size_t> resourceIndexes_;
};

}  // namespace worldc::veml
