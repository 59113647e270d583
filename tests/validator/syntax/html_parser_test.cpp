#include "worldc/tests/support/catch.h"
#include "worldc/tests/support/tree_text.h"
#include "worldc/validator/syntax/parse.h"

namespace worldc::test {
namespace {

TEST_CASE("HTML's elements open and close as in a browser") {
  const auto [page, outline] = GENERATE(table<std::string, std::string>({
      {"<A X=1 x=2 y Z='a b'/><b></A>", "(a[x=1][y=][z=a b](b))"},
      {"<g><m/><m/></g><n>", "(g(m(m)) n)"},
      {"<g><img><br/><m></m></x></g>", "(g(img br m))"},
      {"<g><div></g><m>", "(g(div(m)))"},
      {"<div><g><m></div><n>", "(div(g(m)) n)"},
      {"<p><g><div>", "(p(g) div)"},
      {"<ul><li><g><li></ul><m>", "(ul(li(g) li) m)"},
      {"<table><tr><td><g><td><tr></table><td>", "(table(tr(td(g) td) tr))"},
      {"<b><div><g></b><m></div><n>", "(b(div(g m)) n)"},
      {"<body><g></body><m>", "(body(g(m)))"},
      {"<svg><path/><g><![CDATA[<]]><p>", "(svg(path g\"<\") p)"},
      {"<script>'</g>&lt;'</script><title>&lt;b></title>", "(script\"'</g>&lt;'\" title\"<b>\")"},
      {"<script><!--<script></script>--></script><g>", "(script\"<!--<script></script>-->\" g)"},
      {"<!--><g><!-- > --!><m><? <n> >", "(g(m\" >\"))"},
      {"<g t='&copy=1 &copy &#x80;'>&notit; &#0 &x; < \xff</g><m x='",
       "(g[t=&copy=1 \u00a9 \u20ac]\"\u00acit; \ufffd &x; < \ufffd\")"},
  }));
  Source source("test.html", page);
  syntax::parse(source, {syntax::Markup::Html, 100});
  CHECK(outlineOf(source.tree.root()) == outline);
  CHECK(reassemble(source.tree, source.tree.root()) == page);
}

TEST_CASE("an ignored element leaves the rest of the tree as it was") {
  const std::string page = "<g><template><m><!-- c --></m></template><n><o></o></n></g><p>";
  Source source("test.html", page);
  syntax::parse(source, {syntax::Markup::Html, 100});
  source.tree.ignoreElements("template");
  CHECK(outlineOf(source.tree.root()) == "(g(n(o)) p)");
  CHECK(source.tree.elements[3].parent()->parent()->is("g"));
  CHECK(reassemble(source.tree, source.tree.root()) == page);
}

}  // namespace
}  // namespace worldc::test
