#include "worldc/tests/compiler/compile_xml3d.h"

using namespace worldc;
using namespace worldc::test;

namespace {

Compilation compilePage(const std::string& before, const std::string& scene = "<mesh>$</mesh>") {
  return Compiler({.limits = {.depth = 20}}).compile({"page.html", before + xml3dText(scene)});
}

std::string numbered(std::string_view markup, int count) {
  std::string text;
  for (int number = 0; number < count; ++number) {
    text += fmt::format(fmt::runtime(markup), number);
  }
  return text;
}

}  // namespace

TEST_CASE("SVG and MathML do not hide a scene") {
  const char* before =
      GENERATE("<table><svg><desc><![CDATA[x]]> </table>",
               "<table><svg><select><desc><select><caption></table>",
               "<table><MATH><td><mi><select></table>",
               "<template><svg><html><desc><select></select></body></template>",
               "<svg><title/><style/><script href='a.js' /><path/></svg>", "<svg/>");
  CHECK(meshesOf(compilePage(before)).size() == 1);
}

TEST_CASE("what only looks like SVG keeps its letters") {
  const std::string image = "data:image/svg+xml,<SVG><title/></svg>";
  const World world =
      compilePage("",
                  fmt::format("<mesh>$<texture name='t'><img src='{}'></texture></mesh>", image))
          .world.value();
  const Library& library = world.library;
  CHECK(library.find(library.parts.at(0).fields, "t")->frames[0].texture->source.text == image);
}

TEST_CASE("a page is refused for deep nesting around its scene, but not for omitted end tags") {
  CHECK_THAT(
      wordingOf(compilePage(numbered(GENERATE("<div>", "<div/>", "<ul><li>", "<b id={}>"), 200))
                    .diagnostics),
      ContainsSubstring("deeper than the limit of 20 levels"));
  const char* harmless =
      GENERATE("<p><br><img>", "<tr><td>a<td>b", "<li><span>a</li>", "<div><i>a</div></i>",
               "<script>a<b>c</script>", "<svg><path/></svg>");
  CHECK(meshesOf(compilePage(numbered(harmless, 200))).size() == 1);
}

TEST_CASE("unclosed formatting tags, which a browser opens again and again, cost nothing") {
  const std::string before = "<p>" + numbered("<b id={}>", 90) + numbered("<p>x", 500);
  CHECK(meshesOf(compilePage(before)).size() == 1);
}
