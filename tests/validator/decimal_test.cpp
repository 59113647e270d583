#include "worldc/validator/decimal.h"

#include <cmath>
#include <random>

#include <fmt/core.h>

#include "worldc/tests/support/catch.h"

using namespace worldc;

TEMPLATE_TEST_CASE("the short way to read a decimal gives the same bits as the long way", "", float,
                   double) {
  std::mt19937 random(1);
  std::size_t taken = 0;
  std::size_t wrong = 0;
  for (int i = 0; i < 50'000; ++i) {
    const std::string digits =
        fmt::format("{}.{:0{}}", random() >> random() % 32, random() % 10'000, 4 + random() % 8);
    TestType ignored = 0;
    taken += readShortDecimal(digits.data(), digits.data() + digits.size(), ignored) ? 1 : 0;
    wrong += parseDecimal<TestType>("-" + digits) != parseNumber<TestType>("-" + digits) ? 1 : 0;
  }
  CHECK(taken > 1000);
  CHECK(wrong == 0);
  CHECK_FALSE(std::signbit(parseDecimal<TestType>("-0.0").value()));
  CHECK_FALSE(parseDecimal<TestType>("-"));
}
