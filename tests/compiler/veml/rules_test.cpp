#include "worldc/tests/compiler/veml/read_veml.h"
#include "worldc/validator/veml/color.h"

using namespace worldc;
using namespace worldc::test;

namespace {

std::string withMetadata(const std::string& more, const std::string& entities = "") {
  return vemlText({.entities = entities, .metadata = "<title>T</title>" + more});
}

std::string posed(std::string_view parts) {
  return vemlText(
      {entityText("light", "", "tag='e'",
                  fmt::format("<transform xsi:type='scaletransform'>{}</transform>", parts))});
}

}  // namespace

TEST_CASE("values are checked") {
  checkFaults({
      {posed("<position x='1,5'/><rotation/><scale/>"), "bad-number",
       "[1,5] 'x' must be a number, not '1,5' | use a decimal point"},
      {posed("<position y='INF'/><rotation/><scale/>"), "bad-number", "'INF'"},
      {posed("<position/><rotation y='x' w='0'/><scale/>"), "bad-number", ""},
      {posed("<position/><rotation y='90'/><scale/>"), "unnormalized-rotation", "quaternion"},
      {posed("<position/><rotation y='0.707' w='0.707'/><scale/>"), "", ""},
      {posed("<position/><rotation/><scale y='0'/>"), "zero-scale", "(1, 0, 1)"},
      {vemlText({entityText("cubemesh", "<color>#f80</color>")}), "bad-color", "#ff8800"},
      {vemlText({entityText("cubemesh", "<color>greeen</color>")}), "bad-color",
       "did you mean 'green'?"},
      {vemlText({.background = "<color>sky.png</color>"}), "background-mismatch", "<panorama>"},
      {vemlText({.background = "<panorama>blue</panorama>"}), "background-mismatch", "<color>"},
      {vemlText({.metadata = "<title> </title>"}), "empty-value", "<title>"},
      {withMetadata("<capability>javscript</capability>"), "unknown-word", "'javascript'"},
      {withMetadata("<inputevent input='EndLeftTriggerPress' event='f()'/>"), "", ""},
      {withMetadata("<inputevent input='mvoe' event='f()'/>"), "unknown-word", "'move'"},
      {withMetadata("<controlflags><left-vr-pointer>\"ui\"</left-vr-pointer></controlflags>"),
       "unknown-word", "none, teleport or ui"},
      {withMetadata("<controlflags><left-vr-poker>True</left-vr-poker></controlflags>"),
       "bad-boolean", "did you mean 'true'?"},
      {withMetadata("<synchronizationservice address='a:1'/>"), "incomplete-setting", "'type'"},
      {withMetadata("<script>a.js?v=1</script>"), "script-url-suffix", ""},
      {withMetadata("<script> a.js </script>"), "url-whitespace", ""},
      {withMetadata("<script>/lib\\a.js</script>"), "url-backslash url-leading-slash",
       "write 'lib/a.js'"},
  });
}

TEST_CASE("entities are checked against each other") {
  const std::string id = "0f0e0d0c-0b0a-4908-8706-050403020100";
  const std::string sky = "<lite-procedural-sky sun-entity-tag='sun'/>";
  const std::string sized =
      "<transform xsi:type='sizetransform'><position/><rotation/><size/></transform>";
  checkFaults({
      {vemlText({entityText("light", "", "")}), "missing-attribute", "'tag'"},
      {vemlText({entityText("light", "", "tag=''")}), "empty-value", "'tag'"},
      {vemlText({entityText("light", "", "tag='e' id='lamp'")}), "invalid-id", "[lamp]"},
      {vemlText({entityText("light", "", "tag='a' id='" + id + "'") + "\n" +
                 entityText("light", "", "tag='b' id='{" + id + "}'")}),
       "duplicate-id", "5:"},
      {vemlText({.entities = entityText("light", "", "tag='sun'"), .background = sky}), "", ""},
      {vemlText({.entities = entityText("light", "", "tag='Sun'"), .background = sky}),
       "unknown-reference", "did you mean 'Sun'?"},
      {vemlText({.entities = entityText("voxel", "", "tag='sun'"), .background = sky}),
       "wrong-target", "must be a light"},
      {vemlText({.background = "<lite-procedural-sky/>"}), "missing-attribute", "sun-entity-tag"},
      {withMetadata("<synchronizationservice type='vss' address='a:1' id='main'/>",
                    entityText("light", "<synchronizer>mian</synchronizer>")),
       "unknown-reference", "'main'"},
      {vemlText({entityText("light", "", "tag='e'", sized)}), "wrong-transform",
       "expected scaletransform"},
      {vemlText({entityText("canvas", entityText("input"), "tag='e'", sized)}), "wrong-transform",
       "expected canvastransform"},
      {vemlText({entityText("cubemesh", "<color>red</color>", "tag='e'", kCanvasTransform)}),
       "ignored-transform", ""},
      {vemlText({entityText("input", "", "tag='e'", kCanvasTransform)}), "outside-canvas", ""},
      {vemlText({entityText("canvas",
                            entityText("input", "", "tag='e'",
                                       "<transform xsi:type='canvastransform'><position-percent "
                                       "x='75'/><size-percent/></transform>"))}),
       "out-of-range", "[75]"},
  });
}

TEST_CASE("rotations are normalised, and zero is the identity") {
  const auto rotationOf = [](std::string_view rotation) {
    return std::get<Pose>(readVeml(posed(fmt::format("<position/>{}<scale/>", rotation)))
                              .world.entities.at(0)
                              .transform)
        .rotation;
  };
  CHECK(rotationOf("<rotation y='2' w='0'/>") == Quat{0, 1, 0, 0});
  CHECK(rotationOf("<rotation w='0'/>") == Quat{});
}

TEST_CASE("a script is a URL or code") {
  const World world =
      readVeml(withMetadata(
                   "<script>./lib/a.js</script><script>run(); // a.js\nstop(); // b.js</script>"))
          .world;
  CHECK(world.metadata.scripts ==
        std::vector<Script>{{.url = {"lib/a.js"}}, {.code = "run(); // a.js\nstop(); // b.js"}});
}

TEST_CASE("colours are read in each of VEML's forms") {
  CHECK(veml::parseColor("RED") == Color{0xff0000ff});
  CHECK(veml::parseColor("#12aB34") == Color{0x12ab34ff});
  CHECK(veml::parseColor("03010300") == Color{0x03010300});
  CHECK(veml::parseColor("color(155 72 33 0)") == Color{0x9b482100});
  CHECK_FALSE(veml::parseColor("color(256 0 0)"));
  CHECK_FALSE(veml::parseColor("orange"));
}
