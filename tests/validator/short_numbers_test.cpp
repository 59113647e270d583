#include "worldc/validator/short_numbers.h"

#include <bit>
#include <cmath>
#include <random>

#include <fmt/core.h>

#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"
#include "worldc/tests/support/catch.h"
#include "worldc/validator/veml/grid.h"
#include "worldc/validator/xml3d/number_list.h"

using namespace worldc;

namespace {

/// Mostly decimals of any length; some lie as near halfway between two floats as 15 characters can.
std::string someNumber(std::mt19937& random) {
  const auto digits = [&](std::size_t most) {
    std::string text(random() % (most + 1), '0');
    std::ranges::generate(text, [&] { return static_cast<char>('0' + random() % 10); });
    return text;
  };
  const float low = 1 + static_cast<float>(random() % 1'000'000) / 7;
  switch (random() % 16) {
    case 0: return fmt::format("{:.14g}", (double{low} + std::nextafter(low, 1e9F)) / 2);
    case 1: return fmt::format("{}e-{}", low, random() % 9);
    case 2: return "-0" + digits(17);
    case 3: return "+1." + digits(3);
    case 5: return std::to_string(random() % 10);
    case 4: return "." + digits(16) + "5";
    default: return (random() % 3 == 0 ? "-" : "") + digits(7) + "3." + digits(8);
  }
}

bool haveSameBits(std::span<const float> a, std::span<const float> b) {
  return std::ranges::equal(std::as_bytes(a), std::as_bytes(b));
}

}  // namespace

TEST_CASE("long lists have the bits that each number has alone") {
  std::mt19937 random(GENERATE(1U, 2U, 3U));
  constexpr auto kGaps = words(" ", " ", " ", ",", ", ", "\r\n\t", ";");
  std::string list;
  std::string grid;
  std::vector<float> expected;
  for (std::size_t i = 1; i <= 6000; ++i) {
    const std::string number = someNumber(random);
    expected.push_back(parseNumber<float>(number).value());
    list.append(number).append(kGaps.at(random() % kGaps.size()));
    grid.append(number).append(i % 100 == 0 ? ";" : i % 37 == 0 ? " ,\n" : i % 3 == 0 ? ", " : ",");
  }
  CHECK(haveSameBits(xml3d::scanNumberList(list, FieldType::Float).values.floats(), expected));
  CHECK(haveSameBits(veml::scanGrid(grid, 1e30F, 100, GENERATE(1U, 3U)).values, expected));
}

TEST_CASE("the vector unit leaves whatever is no number to its caller") {
  const std::string odd =
      GENERATE("", "-", ".", "-.", "1.2.3", "1-2", "--1", "1e", "1 1", "1/", "1:", "\xb1", "1e99");
  const std::string list = "7," + odd + ",1,2,3," + std::string(99, '1');
  std::string_view rest = list;
  std::array<float, 4> numbers{};
  const std::size_t count = readShortNumbers(rest, Separators::OneComma, numbers);
  CHECK(count <= 1);
  CHECK(rest == std::string_view(list).substr(2 * count));
}

TEST_CASE("whole numbers keep to 32 bits in a long list") {
  const std::string padding(99, ' ');
  const xml3d::NumberList list = xml3d::scanNumberList(
      "2147483647 -2147483648 007 2147483648 1.5 1." + padding, FieldType::Int);
  CHECK(std::vector(list.values.ints().begin(), list.values.ints().begin() + 3) ==
        std::vector<std::int32_t>{2147483647, -2147483647 - 1, 7});
  CHECK(list.oddWords == 3);
}
