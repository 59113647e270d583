#include "worldc/format/support/text.h"

#include <cmath>

#include "worldc/format/model/record.h"
#include "worldc/format/support/digest.h"
#include "worldc/format/support/numbers.h"
#include "worldc/format/support/parallel.h"
#include "worldc/tests/support/catch.h"

using namespace worldc;

TEST_CASE("the nearest word forgives slips, but not strangers") {
  constexpr auto kKnown = words("font-size", "text", "color", "transform");
  CHECK(nearestWord("font_size", kKnown) == "font-size");
  CHECK(nearestWord("COLOUR", kKnown) == "color");
  CHECK(nearestWord("txet", kKnown) == "text");
  CHECK_FALSE(nearestWord("weight", kKnown));
  CHECK_FALSE(nearestWord("", kKnown));
}

TEST_CASE("printable text cannot steer a terminal") {
  CHECK(printable("a\x1b[2Jb\n") == "a\u241b[2Jb\u240a");
  CHECK(printable("caf\xc3\xa9 \xff \xc2\x9b") == "caf\xc3\xa9 \ufffd \ufffd");
}

TEST_CASE("a long quotation is cut between characters") {
  std::string text = "a";
  for (int i = 0; i < 100; ++i) {
    text += "\xc3\xa9";
  }
  const std::string quotation = quote(text);
  CHECK(quotation.ends_with("\xc3\xa9...'"));
  CHECK(quotation.size() < text.size());
}

TEST_CASE("counts and sizes read as English") {
  CHECK(countOf(1, "entity") == "1 entity");
  CHECK(countOf(2, "entity") == "2 entities");
  CHECK(countOf(0, "mesh") == "0 meshes");
  CHECK(byteSize(512) == "512 B");
  CHECK(byteSize(1536) == "1.5 KiB");
  CHECK(byteSize(std::uint64_t{2} << 30) == "2 GiB");
}

TEST_CASE("numbers are finite decimals, and nothing else") {
  CHECK(parseNumber<double>(" +1.5e2\n") == 150.0);
  CHECK(parseNumber<double>(".5") == 0.5);
  CHECK(parseNumber<float>("1e-60") == 0.0F);
  CHECK_FALSE(std::signbit(*parseNumber<double>("-0")));
  CHECK(parseNumber<std::int32_t>("-7") == -7);
  const std::string_view refused =
      GENERATE("", "+", "+-1", "1,5", "1 2", "0x10", "NaN", "INF", "infinity", "1e39", "3m");
  CHECK_FALSE(parseNumber<float>(refused));
  CHECK_FALSE(parseNumber<std::int32_t>(refused));
}

TEST_CASE("a digest is XXH3-128, in one part or many") {
  CHECK(digestOf({}).hex() == "99aa06d3014798d86001c324468d497f");
  const auto bytes = std::as_bytes(std::span(std::string_view("a small world")));
  Digester digester;
  digester.add(bytes.first(4));
  digester.add(bytes.subspan(4));
  CHECK(digester.digest() == digestOf(bytes));
}

TEST_CASE("parallel work does each task once, and passes on the first failure") {
  std::vector<int> done(1000);
  parallelFor(done.size(), 4, [&](std::size_t i) { ++done[i]; });
  CHECK(done == std::vector(1000, 1));
  CHECK_THROWS_WITH(
      parallelFor(100, 4, [](std::size_t i) { throw std::runtime_error(std::to_string(i)); }), "0");
}
