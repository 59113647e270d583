#include "worldc/tests/support/catch.h"
#include "worldc/validator/diagnostics/findings.h"
#include "worldc/validator/diagnostics/line_index.h"
#include "worldc/validator/url.h"

using namespace worldc;

TEST_CASE("a level for one code beats --strict and the level of all warnings") {
  Policy policy;
  CHECK(policy.severityOf(Code::ElementOrder) == Severity::Warning);
  CHECK(policy.severityOf(Code::MissingResource, Reach::Unused) == Severity::Warning);
  policy.makeStrict();
  CHECK(policy.severityOf(Code::ElementOrder) == Severity::Error);
  CHECK(policy.severityOf(Code::ZeroScale) == Severity::Warning);
  policy.setLevel("element-order", Level::Warn);
  policy.setLevel("missing-resource", Level::Allow);
  policy.setLevel("warnings", Level::Deny);
  CHECK(policy.severityOf(Code::ElementOrder) == Severity::Warning);
  CHECK(policy.severityOf(Code::ZeroScale) == Severity::Error);
  CHECK_FALSE(policy.severityOf(Code::MissingResource));
}

TEST_CASE("a fatal code cannot be lowered, and a misspelt one gets a suggestion") {
  Policy policy;
  CHECK_THROWS_WITH(policy.setLevel("malformed-xml", Level::Warn),
                    ContainsSubstring("cannot be lowered"));
  CHECK_THROWS_WITH(policy.setLevel("missing-resources", Level::Allow),
                    ContainsSubstring("'missing-resource'"));
}

TEST_CASE("lines end in LF, CRLF or CR, and columns count characters") {
  const Source source{"f", "a\r\nb\rc\n\xc3\xa9\xf0\x9f\x8c\x8d here\r\n"};
  const Location location = LineIndex(source).locate({&source, source.text.find("here"), 4});
  CHECK(location.line == 4);
  CHECK(location.column == 4);
  CHECK(location.excerpt.marked == "here");
  CHECK(location.excerpt.after.empty());
}

TEST_CASE("the excerpt of a long line is short") {
  const Source source{"f", std::string(5000, 'a') + "X" + std::string(5000, 'b')};
  const Location location = LineIndex(source).locate({&source, 5000, 1});
  CHECK(location.column == 5001);
  CHECK(location.excerpt.before == "..." + std::string(60, 'a'));
  CHECK(location.excerpt.after == std::string(60, 'b') + "...");
}

TEST_CASE("findings come in order of place, each once") {
  const Source source{"f", "abc"};
  const Policy policy;
  Findings findings(policy);
  for (const std::size_t offset : {2, 0, 2}) {
    findings.report({Code::ZeroScale, {&source, offset, 1}, "flat"});
  }
  const std::vector<Diagnostic> diagnostics = findings.takeDiagnostics();
  REQUIRE(diagnostics.size() == 2);
  CHECK(diagnostics[1].location.column == 3);
  CHECK_FALSE(findings.hasErrors());
}

TEST_CASE("a finding that stands for several carries their count, whatever its message quotes") {
  const Source source{"f", "abc"};
  const Policy policy;
  Findings findings(policy);
  findings.report({Code::OddNumber, {&source, 0, 1}, "odd (and 6 more like it)"});
  findings.report(Finding{Code::OddNumber, {&source, 1, 1}, "odd"}.repeated(3));
  const std::vector<Diagnostic> diagnostics = findings.takeDiagnostics();
  CHECK(diagnostics.at(0).count == 1);
  CHECK(diagnostics.at(1).count == 3);
  CHECK(diagnostics.at(1).message == "odd (and 2 more like it)");
}

TEST_CASE("URLs are normalised and decoded") {
  CHECK(normalizeUrl("./a//b/../c.glb?x=../y#z") == "a/c.glb?x=../y#z");
  CHECK(normalizeUrl("../a.glb") == "../a.glb");
  CHECK(normalizeUrl("https://host/a/../b") == "https://host/a/../b");
  CHECK_FALSE(isAbsoluteUrl(normalizeUrl("./a:b")));
  CHECK(percentEncode("a b/\xe9", [](char c) { return c == ' ' || c == '\xe9'; }) == "a%20b/%E9");
  CHECK(percentDecode("a%20b%2g%00 100%") == "a b%2g%00 100%");
}
