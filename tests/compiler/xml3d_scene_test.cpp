#include <fmt/core.h>

#include "worldc/format/support/text.h"
#include "worldc/tests/compiler/compile_xml3d.h"

using namespace worldc;
using namespace worldc::test;

TEST_CASE("a transform element scales and turns about its center") {
  const auto meshes = draw(
      R"(<transform id='t' translation='0 0 5' center='1 0 0' rotation='0 0 2 1.5707963267948966'
      scale='3 1 1' scaleOrientation='0 0 1 1.5707963267948966'/><mesh transform='#t'>$</mesh>)");
  CHECK(near(meshes.at(0).at({1, 1, 0}), {-2, 0, 5}));
}

TEST_CASE("hidden things stay in the world, but are not drawn") {
  const Compilation compilation = compileXml3d(
      "<group style='display: none'><mesh>$</mesh></group><mesh style='visibility: "
      "hidden'>$</mesh><defs><x-box><mesh id='m'>$</mesh></x-box></defs>");
  CHECK(meshesOf(compilation).size() == 1);
  CHECK(compilation.world->entities.size() == 5);
  CHECK(compilation.world->handedness == Handedness::Right);
}

TEST_CASE("4.x and 5.x markup lower to the same lights, views and materials") {
  const Compilation old = compileXml3d(R"(
    <lightshader id='l' script='urn:xml3d:lightshader:point'><float3 name='intensity'>1 2 3</float3></lightshader>
    <shader id='s' script='urn:xml3d:shader:phong'><texture name='t' wrapS='repeat' wrapT='repeat'><img src='https://example.com/a.png'/></texture></shader>
    <light shader='#l'/><view position='0 0 9' fieldOfView='0.5'/><group shader='#s' visible='false'><mesh>$</mesh></group>)");
  const Compilation recent = compileXml3d(R"(
    <material id='s' model='urn:xml3d:material:phong'><texture name='t' wrap='repeat'><img src='https://example.com/a.png'/></texture></material>
    <light model='urn:xml3d:light:point'><float3 name='intensity'>1 2 3</float3></light>
    <view style='transform: translateZ(9px)'><float name='fovVertical'>0.5</float></view>
    <group material='#s' style='display: none'><mesh>$</mesh></group>)");
  CHECK(gradesOf(old).empty());
  CHECK(gradesOf(recent).empty());
  CHECK(old.world == recent.world);
  CHECK(std::get<SceneLight>(old.world->entities.at(0).kind).model == LightModel::Point);
  CHECK(std::get<View>(old.world->entities.at(1).kind).active);
}

TEST_CASE("meshTransform moves a mesh under 4.x rules alone") {
  const std::string mesh =
      "<mesh>$<float4x4 name='meshTransform'>1 0 0 0 0 1 0 0 0 0 1 0 5 0 0 1</float4x4></mesh>";
  CHECK(near(draw(mesh + "<shader/>").at(0).at(), {5, 0, 0}));
  CHECK(near(draw(mesh).at(0).at(), {}));
  CHECK(gradesOf(compileXml3d(mesh)) == "warning:ignored-4x-markup");
}

TEST_CASE("custom attributes are kept, and only doubtful ones are reported") {
  const Compilation compilation =
      compileXml3d("<group class='a' onclick='go()' data-id='7' materail='#m'/>");
  CHECK(gradesOf(compilation) == "warning:custom-attribute");
  CHECK(compilation.world->entities.at(0).extras ==
        std::vector<Extra>{
            {"@class", "a"}, {"@data-id", "7"}, {"@materail", "#m"}, {"@onclick", "go()"}});
}

TEST_CASE("faults of markup") {
  checkSceneFaults({
      {"<gruop><mesh>$</mesh></gruop>", "warning:custom-element",
       "acts as a group | did you mean 'group'?"},
      {"<mesh>$<mesh>$</mesh></mesh>", "error:swallowed-element",
       "<mesh> is ignored inside <mesh>"},
      {"<material id='m' model='urn:xml3d:material:phnog'/><mesh material='#m'>$</mesh>",
       "warning:unknown-word", "'phong'"},
      {"<group>oops</group>", "warning:ignored-value", "'oops'"},
      {"<group id='a'/><group id='a'/>", "warning:repeated-id", ""},
      {"<transform id='t' scale='2'/><group transform='#t'/>", "warning:ignored-value",
       "3 numbers"},
      {"<transform id='lift'/><group transform='#lfit'/>", "error:unknown-reference",
       "did you mean 'lift'?"},
      {"<transform id='t'/><group material='#t'/>", "error:wrong-target", "not a <material>"},
      {"<material id='m'/><group shader='#m'/>", "warning:ignored-4x-markup", "'shader'"},
      {"<group style='transform: scale(1e300) scale(1e300)'/>", "error:bad-number", ""},
      {"<group xmlns:sim='urn:worldc:sim:1'><sim:follow target='nobody'/></group>",
       "error:unknown-entity", ""},
  });
}

TEST_CASE("HTML is nested as a browser nests it") {
  checkSceneFaults(
      {
          {"<MESH Type=points>$</MESH><group><img src=a.png></group>", "warning:custom-element",
           "<img>"},
          {"<mesh>\n<float name='a'/>\n$</mesh>", "error:missing-position error:swallowed-element",
           "3:2 [float3] <float3> is ignored inside <float> | in HTML, '/>' does not close an "
           "element"},
          {"<group style='transform: translateX(2)'></group>", "warning:bad-style", "write 2px"},
          {"<group/><mesh>$</mesh>", "warning:self-closed-tag", "</group>"},
          {"<group><sim:falling/><sim:lifetime seconds=1></sim:lifetime></group>",
           "error:bad-behaviour", "</sim:falling>"},
          {"<data id=d></data><mesh src=#d style=display:none></mesh></xml3d><xml3d><mesh "
           "src=#d></mesh>",
           "warning:missing-position error:missing-position", ""},
          {"<group></group></xml3d><xml3d><mesh></mesh>", "error:missing-position", ""},
      },
      "page.html");
  const auto meshes = meshesOf(compileXml3d(
      "<group style='transform: translateX(1px)'><view/><transform></group></float><mesh>$</mesh>",
      "page.html"));
  CHECK(near(meshes.at(0).at(), {}));
}

TEST_CASE("a page gives the same world as the XML of its scene") {
  const std::string body =
      "<group id='g'><mesh style='transform: translateY(2px)'>$</mesh></group>";
  const std::string plain = "<group id='g'><mesh>$</mesh></group>";
  const std::string sheet =
      "<style>/* } */ @media x { mesh { display: none } } h1 mesh, #none { display: none } mesh { "
      "transform: translateY(2px) }</style>";
  const World expected = compileXml3d(body).world.value();
  const auto compilePage = [](const char* name, const std::string& page) {
    return Compiler({}).compile({name, page}).world;
  };
  CHECK(compilePage("a.html", "<!doctype html>" + sheet +
                                  "<p>a<br><template><xml3d></xml3d></template>" +
                                  xml3dText(plain)) == expected);
  CHECK(compilePage("a.xhtml",
                    "<!DOCTYPE html SYSTEM 'none.dtd'><html xmlns='http://www.w3.org/1999/xhtml'>" +
                        sheet + "<body>&nbsp;&copy;" + xml3dText(plain) + "</body></html>") ==
        expected);
  CHECK(compilePage("a.xml", "<xml3d xmlns='http://www.w3.org/1999/xhtml'" +
                                 xml3dText(body).substr(6)) == expected);
  CHECK_FALSE(compilePage("a.xhtml", "<html><p>" + xml3dText(body) + "</html>"));
}

TEST_CASE("of the style rules that select an element, the most specific and then the last wins") {
  const auto [selectors, winner] = GENERATE(table<std::string, double>({
      {"#m,.a,mesh,*", 1},
      {"*,MESH,*", 2},
      {".b,.a,mesh", 2},
      {".a,.b,mesh", 2},
      {".b.a,mesh.a,.a.c", 1},
      {"#m.a,#m,#m.c,group#m", 1},
      {"*,.m,#a,.mesh,a", 1},
  }));
  std::string page = "<style>";
  int position = 0;
  for (const std::string_view selector : split(selectors, ',')) {
    page += fmt::format("{} {{ transform: translateX({}px) }}", selector, ++position);
  }
  page += "</style>" + xml3dText("<mesh id='m' class='a b a'>$</mesh>");
  CAPTURE(selectors);
  CHECK(near(meshesOf(Compiler({}).compile({"a.html", page})).at(0).at(), {winner, 0, 0}));
}
