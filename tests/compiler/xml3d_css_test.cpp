#include <fmt/core.h>

#include "worldc/tests/compiler/compile_xml3d.h"

using namespace worldc;
using namespace worldc::test;

namespace {

/// The mesh `cup` is the second of three children of the group `shelf`.
Compilation compileStyled(const std::string& sheet, const std::string& style = "") {
  const std::string scene = xml3dText(
      fmt::format("<group id='shelf' class='oak' style='--lift: 3px; font-size: 50%'><view></view>"
                  "<mesh id='cup' class='low blue' data-kind='tea-pot' style=\"{}\">$</mesh>"
                  "<group id='Lid.001'></group></group>",
                  style));
  return Compiler({}).compile(
      {"page.html", fmt::format("<html><style>{}</style><body>{}</body></html>", sheet, scene)});
}

double shiftOf(const Compilation& compilation) { return meshesOf(compilation).at(0).at().x; }

}  // namespace

TEST_CASE("a selector selects what it does in a browser") {
  const auto [selector, selects] = GENERATE(table<std::string, bool>({
      {"#shelf > mesh", true},
      {"xml3d > mesh", false},
      {"body .oak MESH.low.blue", true},
      {".pine mesh", false},
      {"view + mesh", true},
      {"view~#cup", true},
      {"group + mesh", false},
      {"#shelf view + *", true},
      {":root > body [data-kind|=tea]", true},
      {"[data-kind^='tea'][data-kind$=POT i][class~=low]", true},
      {"[data-kind*=coffee]", false},
      {"#cup:nth-child(2)", true},
      {"#cup:nth-child(odd)", false},
      {"#cup:nth-last-child(-n + 2)", true},
      {"mesh:only-of-type", true},
      {"mesh:first-child", false},
      {"mesh:not(.high, #jug)", true},
      {"mesh:not(.oak > *)", false},
      {":is(.high, .low):where(mesh)", true},
      {"#\\63 up", true},
      {"#cup::before", false},
      {":is(#cup, #1x)", true},
      {"p, #cup", true},
  }));
  CAPTURE(selector);
  const Compilation compilation = compileStyled(selector + " { transform: translateX(4px) }");
  CHECK(gradesOf(compilation).empty());
  CHECK(shiftOf(compilation) == (selects ? 4 : 0));
}

TEST_CASE("the cascade weighs importance, then the style attribute, specificity and order") {
  const auto [sheet, style] = GENERATE(table<std::string, std::string>({
      {".low { @4 !important } #cup { @9 }", ""},
      {".low { @4 ! IMPORTANT }", "@9"},
      {"#cup { @9 !important }", "@4 !important"},
      {"#shelf #cup { @9 }", "@4"},
      {"#shelf .low { @4 } #cup { @9 }", ""},
      {".blue { @9 } .low { @4 }", ""},
      {"mesh:is(#cup, p) { @4 } .low.blue { @9 }", ""},
      {"mesh { @4 } :where(#cup) { @9 }", ""},
      {"#cup { @9; @4 }", ""},
      {"#cup { @4 } @media print, speech { #cup { @9 } }", ""},
      {"#cup { @9 } @media not print { @media screen { #cup { @4 } } }", ""},
      {"<!-- p { content: '}' } @font-face { src: url(a;b) } #cup { /* } */ @4 } -->", ""},
  }));
  const auto spelledOut = [](std::string text) {
    for (const std::string shift : {"4", "9"}) {
      if (const std::size_t at = text.find("@" + shift); at != std::string::npos) {
        text.replace(at, 2, "transform: translateX(" + shift + "px)");
      }
    }
    return text;
  };
  CAPTURE(sheet, style);
  const Compilation compilation = compileStyled(spelledOut(sheet), spelledOut(style));
  CHECK(gradesOf(compilation).empty());
  CHECK(shiftOf(compilation) == 4);
}

TEST_CASE("lengths are calculated from variables and font sizes") {
  const auto [length, expected] = GENERATE(table<std::string, double>({
      {"calc(1px + 2 * 1.5px)", 4},
      {"calc((1in - 6px) / 9)", 10},
      {"clamp(1px, max(7px, 2px), 5px)", 5},
      {"var(--lift)", 3},
      {"var(--twice)", 4},
      {"calc(var(--lift) + var(--absent, var(--step)))", 5},
      {"var(--broken, 7px)", 7},
      {"1em", 20},
      {"1rem", 20},
      {"/* none */ -0.5em", -10},
  }));
  CAPTURE(length);
  // `--twice` is worked out at the root, where the step is still 2px.
  const Compilation compilation = compileStyled(
      ":root { --step: 2px; --twice: calc(2 * var(--lift, var(--step))); font-size: 20px }"
      "body { --broken: var(--absent); font: italic 700 2em/1.5 serif }",
      "transform: translateX(" + length + ")");
  CHECK(gradesOf(compilation).empty());
  CHECK(shiftOf(compilation) == expected);
}

TEST_CASE("CSS that bears on the scene is applied or reported, and other CSS is neither") {
  const auto [sheet, findings, shift] = GENERATE(table<std::string, std::string, double>({
      {"@media (min-width: 9px) { #cup { display: none } }", "warning:unevaluated-style", 1},
      {"@media (min-width: 9px) { p { display: none } body { font-size: 9px } }", "", 1},
      {"@supports (color: red) { #cup { transform: none } }", "warning:unevaluated-style", 1},
      {"#shelf { & > mesh { visibility: hidden } }", "warning:unevaluated-style", 1},
      {"#cup:hover { transform: none }", "warning:unevaluated-style", 1},
      {"#cup:not(:hover) { transform: none }", "warning:unevaluated-style", 1},
      {"a:hover { transform: none }", "", 1},
      {"#cup { animation: spin 1s }", "warning:unevaluated-style", 1},
      {"#Lid.001 { transform: scale(2) }", "warning:bad-style", 1},
      // An invalid declaration gives way to a weaker one, and a valid one does not.
      {"#cup { transform: translateX(5) }", "warning:bad-style", 1},
      {"#cup { transform: translateX(calc(1px+2px)) }", "warning:bad-style", 1},
      {"#cup { transform: translateX(5vw) }", "warning:bad-style", 0},
      {"#cup { transform: translateX(50%) }", "warning:bad-style", 0},
      {"#cup { transform: translateX(var(--absent)) }", "warning:bad-style", 0},
      {"#cup { --a: var(--b); --b: var(--a); transform: var(--a) }", "warning:bad-style", 0},
      {"#cup { transform: initial }", "", 0},
      {"#cup { all: unset }", "", 0},
      {"p {}; #cup { transform: none }", "warning:bad-style", 1},
      {"#cup { display: nonee }", "warning:bad-style", 1},
      {"#cup { --paint: url(#red); material: var(--paint) }", "warning:bad-style", 1},
      {"#shelf { transform: translateX(3px) } #cup { transform: inherit }", "", 6},
  }));
  CAPTURE(sheet);
  const Compilation compilation = compileStyled("mesh { transform: translateX(1px) }" + sheet);
  CHECK(gradesOf(compilation) == findings);
  CHECK(shiftOf(compilation) == shift);
}

TEST_CASE("thousands of rules that share a common name stay far within the limit on work") {
  std::string sheet;
  std::string groups;
  for (int i = 0; i < 8000; ++i) {
    sheet += fmt::format("#all .any.k{0} {{ transform: translateX({0}px) }}", i);
    groups += fmt::format("<group class='any k{}'></group>", i);
  }
  const Compilation compilation = Compiler({}).compile(
      {"page.html", fmt::format("<style>{}</style><xml3d id='all'>{}</xml3d>", sheet, groups)});
  REQUIRE(gradesOf(compilation).empty());
  CHECK(transformPoint(localMatrix(compilation.world->entities.back()), {}).x == 7999);
}

TEST_CASE("variables that double at each step are refused") {
  std::string sheet = ":root { --v0: scale(1);";
  for (int i = 1; i < 40; ++i) {
    sheet += fmt::format("--v{0}: var(--v{1}) var(--v{1});", i, i - 1);
  }
  CHECK(gradesOf(compileStyled(sheet + "}", "transform: var(--v39)")) == "warning:bad-style");
}

TEST_CASE("XML3D 4 reads a style attribute leniently, and XML3D 5 leaves it to the browser") {
  const auto [transform, expected] = GENERATE(table<std::string, Vec3>({
      {"scale3d(2px, 3px, 4px)", {2, 3, 4}},
      {"scale(2, 3, 4)", {2, 3, 4}},
      {"scale3d(2, 2, 2), translate3d(0px, 5px, 0px)", {2, 12, 2}},
      {"translate3d(-3px, 2px)", {-2, 3, 1}},
      {"translate(2, 0, -10)", {3, 1, -9}},
  }));
  const std::string mesh = "<mesh style='transform: " + transform + "'>$</mesh>";
  const Compilation old = compileXml3d("<shader></shader>" + mesh, "page.html");
  CHECK(gradesOf(old).empty());
  CHECK(near(meshesOf(old).at(0).at({1, 1, 1}), expected));
  CHECK(gradesOf(compileXml3d(mesh, "page.html")) == "warning:bad-style");
}

TEST_CASE("a scene's view is a selector") {
  const auto [selector, findings, active] = GENERATE(table<std::string, std::string, std::string>({
      {"#rig > view", "", "top.b"},
      {"view:last-of-type", "", "2nd"},
      {"#\\32 nd", "", "2nd"},
      {"#top.b", "warning:unknown-reference", "first"},
      {"#rig", "warning:unknown-reference", "first"},
      {"#2nd", "error:bad-selector", ""},
  }));
  const Compilation compilation = Compiler({}).compile(
      {"scene.xml", fmt::format("<xml3d view='{}'><view id='first'/><view id='2nd'/><group "
                                "id='rig'><view id='top.b'/></group></xml3d>",
                                selector)});
  CAPTURE(selector);
  CHECK(gradesOf(compilation) == findings);
  std::string found;
  for (const Entity& entity : compilation.world.value_or(World()).entities) {
    const auto* view = std::get_if<View>(&entity.kind);
    found += view && view->active ? entity.name : "";
  }
  CHECK(found == active);
}
