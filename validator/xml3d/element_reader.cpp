#include "worldc/validator/xml3d/element_reader.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/support/numbers.h"
#include "worldc/validator/xml/places.h"

namespace worldc::xml3d {

const xml::Attribute* findAttribute(const xml::Element& element, std::string_view name) {
  for (const xml::Attribute& attribute : element.attributes()) {
    if (attribute.name.size() == name.size() && equalIgnoringCase(attribute.name, name)) {
      return &attribute;
    }
  }
  return nullptr;
}

Place ElementReader::place() const { return xml::placeOf(source_, element_); }

std::optional<Token> ElementReader::token(std::string_view name) const {
  const xml::Attribute* attribute = findAttribute(element_, name);
  if (!attribute) {
    return std::nullopt;
  }
  attribute->claimed = true;
  const std::string_view value = trim(attribute->value);
  return value.empty() ? std::nullopt
                       : std::optional(Token{value, &source_, {element_, *attribute}});
}

std::string_view ElementReader::text(std::string_view name) const {
  const std::optional<Token> found = token(name);
  return found ? found->text : "";
}

bool ElementReader::flag(std::string_view name, bool otherwise) const {
  const std::string_view value = text(name);
  return findAttribute(element_, name) ? !equalIgnoringCase(value, "false") && value != "0"
                                       : otherwise;
}

void ElementReader::numbers(std::string_view name, std::span<double> numbers) const {
  const std::optional<Token> found = token(name);
  if (!found) {
    return;
  }
  const std::vector<std::string_view> parts = splitWords(found->text);
  const auto readable = [](std::string_view part) { return parseNumber<float>(part).has_value(); };
  if (parts.size() == numbers.size() && std::ranges::all_of(parts, readable)) {
    std::ranges::transform(parts, numbers.begin(),
                           [](std::string_view part) { return *parseNumber<double>(part); });
    return;
  }
  found->value.attribute()->claimed = false;
  faults_.push_back(found->finding(
      Code::IgnoredValue,
      fmt::format("{} is ignored, and '{}' keeps its default", quote(found->text), name),
      fmt::format("expected {}{}", countOf(numbers.size(), "number"),
                  numbers.size() > 1 ? ", parted by spaces" : "")));
}

float ElementReader::number(std::string_view name, float otherwise) const {
  double value = otherwise;
  numbers(name, {&value, 1});
  return static_cast<float>(value);
}

void ElementReader::refuseWord(const Token& token, std::span<const std::string_view> known) const {
  token.value.attribute()->claimed = false;
  faults_.push_back(
      token.finding(Code::UnknownWord,
                    fmt::format("{} is not a value of '{}'", quote(token.text), token.value.name()),
                    vocabularyHelp(token.text, known)));
}

}  // namespace worldc::xml3d
