#include "worldc/tests/compiler/veml/read_veml.h"

using namespace worldc;
using namespace worldc::test;

namespace {

std::string withTitle(const std::string& title) {
  return vemlText({.metadata = "<title>" + title + "</title>"});
}

/// Enough to be shared out between threads.
std::string manyEntities(std::size_t oddOne, const std::string& oddText) {
  std::string entities;
  for (std::size_t i = 0; i < 2500; ++i) {
    entities += i == oddOne
                    ? oddText
                    : entityText("container", entityText("light"), fmt::format("tag='e{}'", i));
    entities += "<!-- <entity> -->\n";
  }
  return vemlText({entities});
}

}  // namespace

TEST_CASE("malformed XML gets one finding, in our words, at its cause") {
  const std::string whole = withTitle("T");
  checkFaults({
      {"", "unknown-format", "empty"},
      {std::string("\x89PNG\0\0", 6), "unknown-format", "binary"},
      {"<svg/>", "unknown-format", "'svg'"},
      {whole.substr(0, whole.find("<color")), "malformed-xml",
       "ends before <background> is closed"},
      {whole.substr(0, 70), "malformed-xml", "ends inside a tag"},
      {withTitle("R & D"), "malformed-xml", "2:20 [&] this '&' does not start an entity reference"},
      {withTitle("&nbsp;"), "malformed-xml", "[&nbsp] '&nbsp;' is not one of"},
      {withTitle("<b>x</i>"), "malformed-xml", "</i> does not close <b>"},
      {withTitle("<b>x</bb>"), "malformed-xml", "</bb> does not close <b>"},
      {withTitle("caf\xe9"), "bad-encoding", "2:21"},
      {withTitle("<!-- open"), "malformed-xml", "comment is never closed"},
      {"\n<?xml version='1.0'?>" + whole, "malformed-xml", "not at the start"},
      {whole + "<more/>", "malformed-xml", "content after the root"},
      {vemlText({"<entity tag=a/>"}), "malformed-xml",
       "4:13 [] an attribute value must be in quotes"},
      {vemlText({"<entity tag='a' tag='b'/>"}), "malformed-xml", "same attribute twice"},
      {vemlText({"<x:y/>"}), "malformed-xml", "prefix"},
      {"<?xml version='1.0' encoding='klingon'?>" + whole, "bad-encoding", "'klingon'"},
      {"<?xml version='1.0' encoding='" + std::string(50, '\xe2') + "'?>" + whole, "bad-encoding",
       "'?"},
  });
}

TEST_CASE("a source cut at any length gets exactly one finding") {
  const std::string whole = "<?xml version='1.0'?><!-- c -->" + vemlText({entityText("light")});
  for (std::size_t length = 0; length + 1 < whole.size(); ++length) {
    const VemlReading reading = readVeml(whole.substr(0, length));
    INFO(length << ": " << reading.wording());
    CHECK(reading.diagnostics.size() == 1);
  }
}

TEST_CASE("a DOCTYPE is passed over, and its entities are not expanded") {
  const std::string doctype = R"(<!DOCTYPE veml SYSTEM "none.dtd" [<!-- ' --><!ENTITY e "]>">]>)";
  CHECK(readVeml(doctype + withTitle("T")).codes().empty());
  CHECK(readVeml(doctype + withTitle("&e;")).codes() == "malformed-xml");
}

TEST_CASE("comments, CDATA and references do not change text") {
  CHECK(readVeml(withTitle("\n a<!-- x -->&amp;<![CDATA[<b>]]>&#x1F30D; ")).world.metadata.title ==
        "a&<b>\xf0\x9f\x8c\x8d");
}

TEST_CASE("threads change neither the world nor the findings") {
  const std::size_t position = GENERATE(0, 2499);
  const std::string odd =
      GENERATE(entityText("light"), entityText("lihgt"), entityText("light") + "stray",
               entityText("light", "</oops>"), std::string("<effects/>"));
  const VemlReading alone = readVeml(manyEntities(position, odd));
  const VemlReading shared = readVeml(manyEntities(position, odd), {}, 3);
  CHECK(shared.wording() == alone.wording());
  CHECK(shared.world == alone.world);
}

TEST_CASE("nesting and entities are limited exactly") {
  const std::string three =
      vemlText({entityText("light", entityText("light", entityText("light")))});
  CHECK(readVeml(three, {.depth = 3, .entities = 3}).codes().empty());
  CHECK_THAT(readVeml(three, {.depth = 2}).wording(), ContainsSubstring("--max-depth"));
  CHECK_THAT(readVeml(three, {.entities = 2}).wording(), ContainsSubstring("--max-entities"));
}
