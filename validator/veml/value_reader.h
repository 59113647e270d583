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
#include "worldc/validator/url.h"
#include "worldc/validator/xml/tree.h"

namespace worldc::veml {

/// Turns authored text into typed values, and reports what is wrong with it.
///
/// `read` claims the value and returns true if it could be read. Otherwise the target keeps its
/// default and the text stays unclaimed, to become an extra.
class ValueReader {
 public:
  ValueReader(const Source& source, const ReadContext& context)
      : source_(source), context_(context) {}

  const Source& source() const { return source_; }
  const ReadContext& context() const { return context_; }

  /// For a finding that needs more than `report` gives it.
  Finding findingAt(Code code, const xml::Value& value, std::string message,
                    std::string help = {}) const;
  void report(Finding finding) const { context_.findings.report(std::move(finding)); }
  void report(Code code, const xml::Value& value, std::string message, std::string help = {}) const;
  void report(Code code, const xml::Element& element, std::string message,
              std::string help = {}) const;
  /// `part` lies within the value's text.
  void reportPart(Code code, const xml::Value& value, std::string_view part, std::string message,
                  std::string help) const;

  static bool read(const xml::Value& value, std::string& text);
  bool read(const xml::Value& value, double& number) const;
  bool read(const xml::Value& value, float& number) const;
  bool read(const xml::Value& value, std::int32_t& number) const;
  bool read(const xml::Value& value, bool& flag) const;
  /// `parser` is the player that takes this text for a colour.
  bool read(const xml::Value& value, Color& color, Player parser = Player::Webverse) const;
  /// An empty element means no colour.
  bool read(const xml::Value& value, std::optional<Color>& color,
            Player parser = Player::Webverse) const;
  /// From `x,y,z`.
  bool read(const xml::Value& value, Vec3& point) const;
  /// Also notes the file as one that the document needs. Blank text means no file.
  bool read(const xml::Value& value, Url& url);

  template <Vocabulary Word>
  bool read(const xml::Value& value, Word& word) const {
    // The schema lists these words, so it has reported a wrong one already.
    constexpr bool kListedBySchema = std::is_same_v<Word, HorizontalAlignment> ||
                                     std::is_same_v<Word, VerticalAlignment> ||
                                     std::is_same_v<Word, TextWrap>;
    const std::optional<Word> meaning = meaningOf<Word>(lowerCase(trim(value.text())));
    if (meaning) {
      word = *meaning;
      value.claim();
    } else if (!kListedBySchema) {
      reportUnknownWord(value, wordsOf(Word{}),
                        std::is_same_v<Word, TerrainType> ? Player::Webverse : Player::None);
    }
    return meaning.has_value();
  }

  template <class T>
  bool read(const xml::Value& value, std::optional<T>& maybe) const {
    T result{};
    const bool readable = read(value, result);
    if (readable) {
      maybe = result;
    }
    return readable;
  }

  /// Whether it is present and could be read.
  template <class T>
  bool readAttribute(const xml::Element& element, std::string_view name, T& target) {
    const auto value = xml::attributeValue(element, name);
    return value && read(*value, target);
  }

  template <class T>
  bool readChild(const xml::Element& element, std::string_view name, T& target) {
    const auto value = xml::childValue(element, name);
    return value && read(*value, target);
  }

  /// Fills each field of a record from the attribute of its name: `fontSize` from `font-size`.
  template <Record T>
  void readAttributes(const xml::Element& element, T& record) {
    forEachField(record, [&](std::string_view name, auto& field) {
      this->readAttribute(element, kebabCase(name), field);
    });
  }

  /// Fills each field of a record from the child of its name.
  template <Record T>
  void readChildren(const xml::Element& element, T& record) {
    forEachField(record, [&](std::string_view name, auto& field) {
      this->readChild(element, kebabCase(name), field);
    });
  }

  void reportUnknownWord(const xml::Value& value, std::span<const std::string_view> known,
                         Player breaks = Player::None) const;
  /// Reports a value that is present but blank.
  void requireText(const std::optional<xml::Value>& value) const;
  /// Reports a number, read from `value`, that lies outside 0 to 1.
  void requireFraction(const std::optional<xml::Value>& value, double number,
                       std::string_view help) const;

  std::vector<ResourceUse> takeResources() { return std::move(resources_); }

 private:
  template <class Number>
  bool readNumber(const xml::Value& value, Number& number) const;
  std::string mendUrl(const xml::Value& value) const;

  const Source& source_;
  const ReadContext& context_;
  std::vector<ResourceUse> resources_;
  /// Indexes into `resources_`, by each URL as written and as normalised.
  std::unordered_map<std::string, std::size_t> resourceIndexes_;
};

/// The first child of that name, claimed for the reader that is about to read its content.
inline const xml::Element* claimChild(const xml::Element& parent, std::string_view name) {
  const xml::Element* child = parent.child(name);
  if (child) {
    child->claimed = true;
  }
  return child;
}

/// Claims and visits every child of that name.
template <class Visit>
void forEachChild(const xml::Element& parent, std::string_view name, Visit visit) {
  for (const xml::Element& child : parent.children()) {
    if (child.is(name)) {
      child.claimed = true;
      visit(child);
    }
  }
}

}  // namespace worldc::veml
