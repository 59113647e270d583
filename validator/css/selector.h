#pragma once

// Selectors, as far as they can be matched against a page that no one has touched yet.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "worldc/validator/css/tokens.h"

namespace worldc::css {

struct Selector;

struct TagTest {
  std::string name;  ///< In lower case.
};

struct IdTest {
  std::string id;
};

struct ClassTest {
  std::string name;
};

/// Each is the symbol before the `=`.
enum class Comparison : char {
  Exists = '\0',
  Equals = '=',
  HasWord = '~',
  StartsWithWord = '|',
  StartsWith = '^',
  EndsWith = '$',
  Contains = '*',
};

struct AttributeTest {
  std::string name;
  Comparison comparison = Comparison::Exists;
  std::string value;
  bool ignoresCase = false;
};

/// `:nth-child(an+b)` and its kin.
struct PositionTest {
  std::int64_t step = 0;
  std::int64_t offset = 1;
  bool fromEnd = false;
  bool ofType = false;
};

/// `:is()`, `:where()` or `:not()`.
struct ListTest {
  std::vector<Selector> selectors;
  bool negated = false;
};

enum class PlainTest : std::uint8_t {
  Root,
  Empty,
  PseudoElement,
  Unknown,  ///< Such as `:hover`. It may hold or not.
};

using Test =
    std::variant<TagTest, IdTest, ClassTest, AttributeTest, PositionTest, ListTest, PlainTest>;

enum class Combinator : char {
  Descendant = ' ',
  Child = '>',
  NextSibling = '+',
  LaterSibling = '~',
};

struct Compound {
  Combinator combinator = Combinator::Descendant;  ///< Between the one before and this one.
  std::vector<Test> tests;
};

/// Ids, classes and tags.
using Specificity = std::array<std::uint32_t, 3>;

struct Selector {
  std::vector<Compound> compounds;
  Specificity specificity{};
  bool hasUnknownTest = false;
  std::string_view text;
};

/// Nothing if any of the selectors is invalid, as a browser then refuses them all.
std::optional<std::vector<Selector>> parseSelectors(Tokens tokens);

}  // namespace worldc::css
