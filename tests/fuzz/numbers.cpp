#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <utility>

#include "worldc/format/support/text.h"
#include "worldc/tests/fuzz/scanners.h"
#include "worldc/tests/fuzz/target.h"
#include "worldc/validator/veml/grid.h"
#include "worldc/validator/xml3d/number_list.h"

namespace worldc::fuzz {
namespace {

template <class Number>
std::optional<Number> plainNumber(std::string_view text) {
  const std::string word(trim(text));
  // The C library also reads hexadecimal and words.
  if (word.empty() || word.find_first_not_of("0123456789+-.eE") != std::string::npos) {
    return std::nullopt;
  }
  char* end = nullptr;
  if constexpr (std::is_integral_v<Number>) {
    const long long number = std::strtoll(word.c_str(), &end, 10);
    return *end == '\0' && std::in_range<Number>(number) ? std::optional<Number>(number)
                                                         : std::nullopt;
  } else {
    const float number = std::strtof(word.c_str(), &end);
    return *end == '\0' && std::isfinite(number) ? std::optional(number + 0.0F) : std::nullopt;
  }
}

template <class Number>
bool sameBits(std::span<const std::byte> scanned, const std::vector<Number>& expected) {
  return std::ranges::equal(scanned, std::as_bytes(std::span(expected)));
}

template <class Number>
bool checkList(std::string_view text, FieldType type) {
  std::string spaced(text);
  std::ranges::replace_if(
      spaced, [](char c) { return c == ',' || c == ';'; }, ' ');
  std::vector<Number> expected;
  std::size_t oddWords = 0;
  for (const std::string_view word : splitWords(spaced)) {
    const std::optional<Number> number = plainNumber<Number>(word);
    expected.push_back(number.value_or(0));
    oddWords += number ? 0U : 1U;
  }
  const xml3d::NumberList list = xml3d::scanNumberList(text, type);
  require(list.oddWords == oddWords, "a list's odd words are those that are no number");
  require(oddWords > 0 || sameBits(list.values.bytes(), expected), "a list has the plain bits");
  return oddWords == 0;
}

/// A separator at the very end starts no part.
std::vector<std::string_view> plainParts(std::string_view text, char separator) {
  text = trim(text);
  return split(text.substr(0, text.size() - (text.ends_with(separator) ? 1 : 0)), separator);
}

void checkGrid(std::string_view text) {
  constexpr float kHighest = 100;
  constexpr std::size_t kLongestSide = 300;
  const bool blank = trim(text).empty() || trim(text) == ";";
  std::vector<std::size_t> widths;
  std::vector<float> expected;
  std::size_t unreadable = 0;
  for (const std::string_view row :
       blank ? std::vector<std::string_view>() : plainParts(text, ';')) {
    const std::vector<std::string_view> cells = plainParts(row, ',');
    widths.push_back(cells.size());
    for (const std::string_view cell : cells) {
      const std::optional<float> number = plainNumber<float>(cell);
      expected.push_back(number.value_or(0));
      unreadable += number ? 0U : 1U;
    }
  }
  const auto tooLong = [](std::size_t side) { return side > kLongestSide; };
  const auto outOfRange = [](float value) { return value < 0 || value > kHighest; };

  const veml::ScannedGrid grid = veml::scanGrid(text, kHighest, kLongestSide);
  require(grid.pastLimit == (tooLong(widths.size()) || std::ranges::any_of(widths, tooLong)),
          "a grid is past the limit if a side is");
  if (!grid.pastLimit) {
    require(std::ranges::equal(grid.rows, widths, {}, &veml::GridRow::cells),
            "a grid has the plain rows");
    require(sameBits(std::as_bytes(std::span(grid.values)), expected), "a grid has the plain bits");
    require(grid.unreadable.count == unreadable &&
                std::cmp_equal(grid.outOfRange.count, std::ranges::count_if(expected, outOfRange)),
            "every faulty cell is counted");
  }
}

}  // namespace

bool fuzzNumbers(std::string_view input) {
  checkGrid(input);
  xml3d::scanNumberList(input, FieldType::Bool);
  checkList<std::int32_t>(input, FieldType::Int);
  return checkList<float>(input, FieldType::Float);
}

}  // namespace worldc::fuzz
