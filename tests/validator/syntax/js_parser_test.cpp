#include <limits>
#include <string>

#include <fmt/core.h>

#include "worldc/tests/support/catch.h"
#include "worldc/validator/syntax/js/parallel_parser.h"
#include "worldc/validator/syntax/js/parser.h"
#include "worldc/validator/syntax/js/statement_runs.h"

namespace worldc::js {
namespace {

constexpr ParseOptions kWhole{8, 1, std::numeric_limits<std::size_t>::max()};

/// The text with `«` and `»` round its error.
std::string withErrorMarked(std::string text) {
  if (const std::optional<SyntaxError> error = parse(text, kWhole).error) {
    text.insert(error->span.end(), "»").insert(error->span.offset, "«");
  }
  return text;
}

std::string withoutMarks(std::string text) {
  for (const std::string_view mark : {"«", "»"}) {
    text.erase(text.find(mark), mark.size());
  }
  return text;
}

std::string manyFunctions() {
  std::string text;
  for (int i = 0; i < 600; ++i) {
    text += fmt::format("function f{}(a) {{ // no. {}\n  return /[}}\"]/.test(a) }}\n", i, i);
  }
  return text;
}

}  // namespace

TEST_CASE("what WebVerse's engine accepts has no error") {
  const std::string text = GENERATE(
      "", "return 1", "import('a.js')", "var yield = 1; yield += 2", "var await; await = 1",
      "a = 1\nin_use = 2\ninstanceof2()", "let\n  a = 1, // one\n  b", "x = a /* \n */ ++b",
      "const f = () => {}\n[...a].forEach(f)", "x = a\n// one\n/* two */\n.b()", "x = a?.5:1",
      "{ let a } let a", "a: { b: { break a } } a: ;", "{ a: 1 }", "var a; var a; function a() {}",
      "try {} catch (e) { var e }", "{ function f() {} function f() {} }", "function f(a, a) {}",
      "class A { #a; b() { return #a in this } c\n*d() {} }", "x = /(?<a>[a-z-]+?)\\//dgimsuy",
      "x = '\u200b' // \u200b", "caf\u00e9 = 1 <!-- old", "if (a) function f() {}",
      "(function f() { let f })", "a ?? (b || c)", "(-a) ** b", "x = { if: 1, class() {} }.if");
  CHECK(withErrorMarked(text) == text);
}

TEST_CASE("a syntax error is marked at its cause") {
  const std::string marked = GENERATE(
      "f('a' + n«;»", "x = [1, 2\n«y» = 3", "x = { a: 1\n «b»: 2 }", "x = «'»abc\ny = 1",
      "x = «`»abc${1}\ny = 1", "a = 1; «/*» open\nb = 2", "x = 'C:«\\u»sers'", "f(«“»hi”)",
      "a =«\u200b» 1", "«<»script>\nf()", "f()«}»", "if (a) f(); ; «else» { g() }",
      "function f() {\n  if (a) «{»\n    g();\n}\nfunction g() {\n}\n", "«import» a from 'a'",
      "«export» const a = 1", "x = «import.meta»", "«await» f()", "function f() { «await» g() }",
      "«@a» class A {}", "x = «/a/v»", "x = «/(a/»", "x = «/(*a)/»", "x = «/[z-a]/»", "f(a,«,»b)",
      "«try» {}", "const «a»", "«break»", "a.forEach(() => { «continue» })", "var «class»",
      "«function» () {}", "«{»a: 1, b: 2}", "if (a) «let» b", "if («a» + b = c) {}",
      "«a» ?? b || c", "«a»?.b = 1", "class A { f() { this.«#a» } }",
      "class A { constructor() { «super»() } }", "class A { constructor() {} «constructor»() {} }",
      "class A { f(«public») {} }", "'use strict'; «with» (a) {}", "x = «a»\n=> 1",
      "function f(«.»..a, b) {}", "let a; var «a»", "{ let a; { var «a» } }",
      "function f(a) { let «a» }", "(a, «a») => 1", "switch (a) { case 1: let b; case 2: let «b» }",
      "x = [[[[[[[[«[»]]]]]]]]]", "x = [[[[[[[[«[»");
  CHECK(withErrorMarked(withoutMarks(marked)) == marked);
}

TEST_CASE("an error is found wherever the characters after it fall") {
  for (std::size_t padding = 0; padding < 3; ++padding) {
    std::string text = "f(;" + std::string(padding, ' ');
    for (int i = 0; i < 1000; ++i) {
      text += "\u4e16";
    }
    CHECK(parse(text, kWhole).error.value().span.offset == 2);
  }
}

TEST_CASE("parsing in runs gives the tree of one parse") {
  const std::string body = manyFunctions();
  const std::vector<std::string> texts{body, "(function () {\n" + body + "})();",
                                       "x = { a() { " + body + " }, b: () => { " + body + " } }"};
  for (const std::string& text : texts) {
    const ParsedScript whole = parse(text, kWhole);
    const ParsedScript inParts = parse(text, {8, 2, 0});
    REQUIRE(!whole.error);
    CHECK(parseInRuns(text, findStatementRuns(text, 8).runs, kWhole));
    CHECK(inParts.tree.nodes == whole.tree.nodes);
    CHECK(inParts.tree.comments.size() == whole.tree.comments.size());
  }
}

TEST_CASE("a run that is guessed wrongly is not used") {
  for (const std::string_view text : {"x = `var a;`", "if (b) var a;", "// var a;"}) {
    const Span run{text.find("var"), 6};
    CHECK(!parseInRuns(text, {&run, 1}, kWhole));
  }
}

}  // namespace worldc::js
