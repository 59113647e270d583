#include "worldc/compiler/report/report.h"

#include "worldc/tests/support/catch.h"

using namespace worldc;

TEST_CASE("a finding shows its line, with the caret under the fault") {
  const Diagnostic diagnostic{Code::BadColor,
                              Severity::Warning,
                              "'gren' is\nnot a colour",
                              "did you mean 'green'?",
                              {{12, 5}, "a\x1b.veml", {"\t\xe8\x89\xb2=\"", "gren", "\"/>"}}};
  CHECK(renderDiagnostic(diagnostic, Palette()) ==
        "warning[bad-color]: 'gren' is not a colour\n"
        "   --> a\u241b.veml:12:5\n"
        " 12 |  \xe8\x89\xb2=\"gren\"/>\n"
        "    |      ^^^^\n"
        "    = help: did you mean 'green'?\n\n");
}

TEST_CASE("a cap shows errors first, and changes neither counts nor verdict") {
  const std::vector<Diagnostic> diagnostics{{Code::ZeroScale, Severity::Warning, "mild"},
                                            {Code::InvalidId, Severity::Error, "grave"}};
  const Report report{.diagnostics = diagnostics, .mostShown = 1};
  const Palette palette;
  StringSink sink;
  writeFindings(report, palette, sink);
  writeVerdict(report, palette, sink);
  CHECK_THAT(sink.text, ContainsSubstring("grave") && !ContainsSubstring("mild"));
  CHECK(sink.text.ends_with(
      "1 more finding not shown (--max-findings)\nfailed: 1 error and 1 warning in 1 file\n"));
}
