#include "worldc/compiler/project/option_values.h"

#include "worldc/format/support/failure.h"
#include "worldc/tests/support/catch.h"

using namespace worldc;

TEST_CASE("sizes take binary and decimal units") {
  CHECK(parseByteSize("500") == 500);
  CHECK(parseByteSize("1.5k") == 1536);
  CHECK(parseByteSize("2 MiB") == 2 << 20);
  CHECK(parseByteSize("3GB") == 3'000'000'000);
  const char* refused = GENERATE("", "M", "-1", "5 miles", "1e30");
  CHECK_THROWS_AS(parseByteSize(refused), Failure);
}

TEST_CASE("a count outside its range is refused with the range") {
  CHECK(parseCount("8", 1, 8) == 8);
  CHECK_THROWS_WITH(parseCount("9", 1, 8), "'9' is not a whole number from 1 to 8");
  CHECK_THROWS_WITH(parseCount("-1"), "'-1' is not a whole number from 0 up");
}
