#include "worldc/validator/xml3d/element_reader.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/support/numbers.h"
#include "worldc/validator/syntax/places.h"

namespace worldc::xml3d {

const syntax::Attribute* findAttribute(const syntax::Element& element, std::string_view name) {
  for (const syntax::Attribute& attribute : element.attributes()) {
    if (equalIgnoringCase(attribute.name(), name)) {
      return &attribute;
    }
  }
  return nullptr;
}

Place ElementReader::place() const { return syntax::placeOf(source_, element_); }

std::optional<Token> ElementReader::token(std::string_view name) const {
  const syntax::Attribute* attribute = findAttribute(element_, name);
  if (!attribute) {
    return std::nullopt;
  }
  claimed_.insert(*attribute);
  const std::string_view value = trim(attribute->value());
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
  release(*found);
  faults_.push_back(found->finding(
      Code::IgnoredValue,
      fmt::format("{} is ignored, and '{}' keeps its default", quote(found->text), name),
      fmt::format("expected {}{}", countOf(numbers.size(), "number"),
                  numbers.size() > 1 ? ", separated by spaces" : "")));
}

float ElementReader::number(std::string_view name, float otherwise) const {
  double value = otherwise;
  numbers(name, {&value, 1});
  return static_cast<float>(value);
}

void ElementReader::release(const Token& token) const {
  if (token.source == &source_) {
    claimed_.erase(*token.value.attribute());
  }
}

void ElementReader::refuseWord(const Token& token, std::span<const std::string_view> known) const {
  release(token);
  faults_.push_back(token.finding(
      Code::UnknownWord,
      fmt::format("{} is not a valid value for '{}'", quote(token.text), token.value.name()),
      vocabularyHelp(token.text, known)));
}

}  // namespace worldc::xml3d
