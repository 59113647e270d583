#include "worldc/tests/fuzz/markup_mutator.h"

#include <algorithm>
#include <cstdint>

#include <fmt/core.h>

#include "worldc/format/model/record.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/syntax/html/tokenizer.h"

namespace worldc::fuzz {
namespace {

constexpr auto kEdgeValues =
    words("", "0", "-1", "1", "3", "0.5", "1e-9", "1e-320", "1e38", "-1e39", "1e308", "-1e308",
          "NaN", "INF", "2147483647", "-2147483648", "4294967296", "true", "&#10;", "\xc3\xa9");

struct Anatomy {
  std::vector<std::string_view> tags;
  std::vector<std::string_view> elements;
  std::vector<html::RawAttribute> attributes;
  std::vector<html::RawAttribute> values;  ///< Of attributes, and of elements that hold only text.
};

Anatomy anatomyOf(std::string_view text) {
  Anatomy anatomy;
  std::vector<std::string_view> open;
  // HTML's tokenizer takes any text, so a mutant that is no longer XML can still be mutated.
  html::Tokenizer tokenizer(text);
  for (const html::Token* token = &tokenizer.next(true); token->kind != html::TokenKind::End;
       token = &tokenizer.next(true)) {
    const std::string_view tag = token->text;
    if (token->kind == html::TokenKind::StartTag) {
      (token->selfClosing ? anatomy.elements : open).push_back(tag);
      anatomy.tags.push_back(tag);
      std::ranges::copy(token->attributes, std::back_inserter(anatomy.attributes));
    } else if (token->kind == html::TokenKind::EndTag && !open.empty()) {
      anatomy.elements.emplace_back(open.back().begin(), tag.end());
      if (open.back().data() == anatomy.tags.back().data()) {
        anatomy.values.push_back({token->name, {open.back().end(), tag.begin()}});
      }
      open.pop_back();
    }
  }
  std::ranges::copy(anatomy.attributes, std::back_inserter(anatomy.values));
  return anatomy;
}

template <class Items>
const auto& anyOf(const Items& items, sim::Random& random) {
  return items[random.next() % items.size()];
}

enum class Mutation : std::uint8_t {
  AddElement,
  CopyElement,
  RemoveElement,
  AddAttribute,
  RenameAttribute,
  ChangeValue,
};

/// Most of the meaning is in values, and most of them can change without a fatal fault.
Mutation anyMutation(sim::Random& random) {
  constexpr auto kLast = static_cast<std::uint64_t>(Mutation::ChangeValue);
  return static_cast<Mutation>(std::min(random.next() % (2 * kLast + 2), kLast));
}

}  // namespace

MarkupMutator::MarkupMutator(const Inputs& donors) {
  for (const std::string& donor : donors) {
    const Anatomy anatomy = anatomyOf(donor);
    elements_.insert(elements_.end(), anatomy.elements.begin(), anatomy.elements.end());
    for (const auto& [name, value] : anatomy.attributes) {
      attributes_.push_back(fmt::format(" {}=\"{}\"", name, value));
    }
    for (const auto& [name, value] : anatomy.values) {
      values_.emplace_back(value);
      valuesByName_[std::string(name)].emplace_back(value);
    }
  }
}

void MarkupMutator::mutate(std::string& text, sim::Random& random,
                           const std::function<void(std::string&)>& editBytes) const {
  const Anatomy anatomy = anatomyOf(text);
  if (anatomy.elements.empty() || anatomy.attributes.empty()) {
    editBytes(text);
    return;
  }
  const auto replace = [&](std::string_view part, const std::string& replacement) {
    text.replace(static_cast<std::size_t>(part.data() - text.data()), part.size(), replacement);
  };
  const std::string_view tag = anyOf(anatomy.tags, random);
  const std::string_view element = anyOf(anatomy.elements, random);
  const auto [name, value] = anyOf(anatomy.values, random);
  switch (anyMutation(random)) {
    case Mutation::AddElement: return replace(tag.substr(tag.size()), anyOf(elements_, random));
    case Mutation::CopyElement: return replace(tag.substr(tag.size()), std::string(element));
    case Mutation::RemoveElement: return replace(element, "");
    case Mutation::AddAttribute:
      return replace(tag.substr(tag.find_first_of(" \t\r\n/>"), 0), anyOf(attributes_, random));
    case Mutation::RenameAttribute:
      return replace(anyOf(anatomy.attributes, random).name,
                     std::string(anyOf(anatomy.attributes, random).name));
    case Mutation::ChangeValue:
      return replace(value, otherValue(name, std::string(value), random, editBytes));
  }
}

std::string MarkupMutator::otherValue(std::string_view name, std::string value, sim::Random& random,
                                      const std::function<void(std::string&)>& editBytes) const {
  const auto namesakes = valuesByName_.find(name);
  const double choice = random.fraction();
  if (choice < 0.35 && namesakes != valuesByName_.end()) {
    return anyOf(namesakes->second, random);
  }
  if (choice < 0.45) {
    return anyOf(values_, random);
  }
  if (choice < 0.8) {
    constexpr std::string_view kSeparators = " ,;|()";
    const std::size_t within = random.next() % (value.size() + 1);
    const std::size_t start = value.find_last_of(kSeparators, within) + 1;
    return value.replace(start, value.find_first_of(kSeparators, start) - start,
                         anyOf(kEdgeValues, random));
  }
  editBytes(value);
  return value;
}

}  // namespace worldc::fuzz
