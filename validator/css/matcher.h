#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <unordered_map>

#include "worldc/validator/css/selector.h"
#include "worldc/validator/syntax/tree.h"

namespace worldc::css {

/// What `:root` selects: the `<html>` of a page, if it is written.
const syntax::Element& rootOf(const syntax::Tree& tree);

enum class Match : std::uint8_t { No, Maybe, Yes };

/// Matches selectors against the elements of one tree. The selectors must outlive it.
class Matcher {
 public:
  explicit Matcher(const syntax::Tree& tree);

  Match match(const Selector& selector, const syntax::Element& element);

  /// The work so far, in tests.
  std::uint64_t steps() const { return steps_; }

 private:
  /// What an unknown test is taken for.
  enum class Guess : bool { Fails, Holds };

  struct Position {
    const syntax::Element* previous = nullptr;
    std::uint32_t before = 0;
    std::uint32_t after = 0;
    std::uint32_t likeBefore = 0;
    std::uint32_t likeAfter = 0;
  };

  bool matches(std::span<const Compound> compounds, const syntax::Element& element, Guess guess);
  bool matchesAnyFrom(std::span<const Compound> compounds, const syntax::Element* element,
                      Combinator combinator, Guess guess);
  bool passes(const Test& test, const syntax::Element& element, Guess guess);
  bool hasTag(const syntax::Element& element, std::string_view name);
  const syntax::Element* stepBack(const syntax::Element& element, Combinator combinator);
  const Position& positionOf(const syntax::Element& element);

  const syntax::Tree& tree_;
  const syntax::Element& root_;
  std::optional<bool> hasBody_;
  std::uint64_t steps_ = 0;
  std::unordered_map<const syntax::Element*, Position> positions_;  ///< Filled family by family.
  /// Without it, each of many siblings would search all those before it.
  std::map<std::tuple<const Compound*, const syntax::Element*, Guess>, bool> searches_;
};

}  // namespace worldc::css
