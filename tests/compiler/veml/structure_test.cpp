#include "worldc/tests/compiler/veml/read_veml.h"

using namespace worldc;
using namespace worldc::test;

namespace {

std::string withRoot(const std::string& start, const std::string& entity,
                     const std::string& name = "veml") {
  const std::string text = vemlText({entity});
  const std::size_t body = text.find('\n');
  return start + text.substr(body, text.rfind("</veml>") - body) + "</" + name + ">";
}

}  // namespace

TEST_CASE("every version lowers to the same world") {
  const World latest = readEntities(entityText("light")).world;
  const char* version = GENERATE("1.0", "1.1", "1.2", "1.3", "2.0", "2.1", "2.2", "2.3", "2.4");
  const VemlReading reading = readVeml(vemlText({entityText("lightentity"), version}));
  CHECK(reading.codes().empty());
  CHECK(reading.world == latest);
}

TEST_CASE("irregular roots are read, with one warning") {
  const std::string light = entityText("light");
  const std::string xsi = R"(xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance")";
  checkFaults({
      {withRoot("<veml>", light), "missing-namespace", "VEML 3.0"},
      {withRoot("<veml>", entityText("lightentity")), "missing-namespace", "VEML 2.4"},
      {withRoot("<VEML>", light, "VEML"), "missing-namespace", "1:2 [VEML]"},
      {withRoot("<veml " + xsi + ">", light), "missing-namespace", ""},
      {withRoot("<veml xmlns=''>", light), "missing-namespace", ""},
      {withRoot("<veml xsi:schemaLocation='odd'>", light), "missing-namespace", ""},
      {withRoot("<veml xmlns='http://www.fivesqd.com/schemas/veml/3.0'>", light), "undeclared-xsi",
       "4:9 [xsi:type]"},
      {withRoot("<veml xmlns='http://www.fivesqd.com/schemas/veml/3.0'>", ""), "", ""},
      {withRoot("<veml xmlns='http://www.fivesqd.com/schemas/veml/3.0' xmlns:xsi='urn:typo'>",
                light),
       "undeclared-xsi", "'urn:typo'"},
      {withRoot("<veml xmlns='http://www.fivesqd.com/schemas/veml/3.0'><!-- xmlns:xsi -->", light),
       "undeclared-xsi", ""},
      {withRoot("<VEML>", light, "VEML") + "<!-- </VEML> -->", "missing-namespace", ""},
      {vemlText({.version = "3.1"}), "unsupported-version", "'3.1'"},
      {"<veml version='4.0'/>", "unsupported-version", "'4.0'"},
      {"<veml xmlns='urn:other'/>", "unsupported-version", "'urn:other'"},
  });
}

TEST_CASE("each fault of structure is one finding, at its cause, with help") {
  const auto text = [](std::string_view attributes) {
    return vemlText({entityText("canvas", entityText("text", "", attributes, kCanvasTransform))});
  };
  const auto transformed = [](std::string_view transform) {
    return vemlText({entityText("light", "", "tag='e'", transform)});
  };
  checkFaults({
      {vemlText({entityText("cubemseh", "<color>red</color>")}), "unknown-type",
       "did you mean 'cubemesh'?"},
      {vemlText({entityText("cube")}), "unknown-type", "'cubemesh'"},
      {vemlText({entityText("lightentity")}), "unknown-type", "VEML 3.0 calls it 'light'"},
      {vemlText({entityText("light"), "2.4"}), "unknown-type", "calls it 'lightentity'"},
      {vemlText({entityText("waterblockerentity"), "1.2"}), "unknown-type", "added in VEML 2.1"},
      {vemlText({entityText("lihgt", entityText("light", "", "tag='e' idd='1'"))}),
       "unknown-type unknown-attribute", ""},
      {vemlText({"<light tag='a'><x/></light>"}), "unknown-subtree",
       R"(<entity xsi:type="light">)"},
      {vemlText({entityText("light", "<note>hi</note>")}), "unknown-element", "[note]"},
      {vemlText({entityText("light", kTransform)}), "repeated-element", "already has <transform>"},
      {vemlText({entityText("light", "oops")}), "stray-text", "[oops]"},
      {vemlText({entityText("cubemesh", kTransform, "tag='e'", "<color>red</color>")}),
       "element-order", "<transform> belongs before <color>"},
      {vemlText({entityText("cubemesh")}), "default-assumed", "has no <color>"},
      {vemlText({entityText("cubemesh", "<colour>red</colour>")}), "default-assumed",
       "did you mean <color>?"},
      {vemlText({entityText("cubemesh", "<color>red</color><sim:falling/>")}), "", ""},
      {vemlText({entityText("light", "<sim:fallign/>")}), "bad-behaviour", "falling"},
      {vemlText({entityText("light", "", "tag='e' anchor='wall'")}), "player-extension",
       "'anchor'"},
      {vemlText({entityText("mesh", "<mesh-resource>a</mesh-resource>")}), "missing-element",
       "<mesh-name>"},
      {vemlText({fmt::format("<entity tag='e'>{}</entity>", kTransform)}), "untyped-entity", ""},
      {vemlText({fmt::format("<entity tag='e'>{}<mesh-name>a</mesh-name></entity>", kTransform)}),
       "missing-type", ""},
      {vemlText({fmt::format("<entity tag='e' type='light'>{}</entity>", kTransform)}),
       "missing-type", R"("light")"},
      {vemlText({entityText("xsi:light", "<sim:falling/>")}), "unknown-type", "prefix"},
      {vemlText({entityText("light", "", "Tag='e'")}), "missing-attribute", "did you mean 'tag'?"},
      {vemlText({entityText("light", "<transform/>")}), "repeated-element", ""},
      {vemlText({"</environment><environment>" + entityText("light")}), "unknown-subtree",
       "would be lost"},
      {vemlText({entityText("canvasentity",
                            entityText("textentity", "", "tag='t' text='' font-size='1' bold='yes'",
                                       kCanvasTransform)),
                 "2.4"}),
       "unknown-attribute bad-boolean", "added in VEML 3.0"},
      {vemlText({.background = "red"}), "missing-element", "<color>"},
      {transformed(
           "<transform xsi:type='scaletransform'><position/><rotation/><size/></transform>"),
       "missing-element", "needs <scale>, but has <size>"},
      {transformed(""), "missing-element", "has no <transform>"},
      {transformed("<tranform><position/></tranform>"), "missing-element",
       "did you mean <transform>?"},
      {transformed("<scaletransform><position/></scaletransform>"), "missing-element",
       R"(<transform xsi:type="scaletransform">)"},
      {transformed("<transform><position/><rotation/><size/></transform>"), "missing-type",
       "sizetransform"},
      {transformed("<transform xsi:type='scaletransform'><position/><scale/></transform>"),
       "missing-element", "<rotation>"},
      {text("tag='t' text='a' font_size='9'"), "unknown-attribute", "write 'font-size'"},
      {text("tag='t' text='a' font-size='9' text-wrap='nowrap'"), "unlisted-value",
       "did you mean 'no-wrap'?"},
      {vemlText({.metadata = ""}), "missing-element", "<title>"},
      {vemlText({.metadata = "<titel>T</titel>"}), "missing-element", "did you mean <title>?"},
      {vemlText({.background = "<sky-texture>a.png</sky-texture>"}), "missing-element",
       "<panorama>"},
      {vemlText({.version = "1.2", .metadata = "<title>T</title><capability>http</capability>"}),
       "unknown-element", "added in VEML 1.3"},
  });
}

TEST_CASE("what has no typed field is kept as an extra") {
  const VemlReading reading = readEntities(
      entityText("cubemesh", "<color>mauve</color><note by='me'>one</note><note>two</note>",
                 "tag='e' team='red'",
                 "<transform xsi:type='scaletransform'><position "
                 "unit='m'/>stray<rotation/><scale/></transform>"));
  CHECK(reading.world.entities.at(0).extras == std::vector<Extra>{{"@team", "red"},
                                                                  {"color", "mauve"},
                                                                  {"note", "one"},
                                                                  {"note/@by", "me"},
                                                                  {"note[2]", "two"},
                                                                  {"transform/position/@unit", "m"},
                                                                  {"transform/text()", "stray"}});
  CHECK(reading.world.extras.empty());
}

TEST_CASE("an irregular spelling gives the same world as the right one") {
  const auto text = [](std::string_view size) {
    return readEntities(entityText("text", "", fmt::format("tag='t' text='a' {}='9'", size),
                                   kCanvasTransform))
        .world;
  };
  CHECK(text("font_size") == text("font-size"));
  const VemlReading old = readVeml(vemlText({"<effects><lite-fog enabled='1'/></effects>", "2.3"}));
  CHECK(old.codes() == "fog-switch-name");
  CHECK(old.world == readEntities("<effects><lite-fog fog-enabled='true'/></effects>").world);
  CHECK(old.world.environment.fog->enabled);
}

TEST_CASE("extras do not depend on prefixes, line ends or redundant types") {
  const auto worldWith = [](std::string_view attributes, std::string_view position) {
    return readEntities(
               entityText(
                   "light", "", fmt::format("tag='e' {}", attributes),
                   fmt::format(
                       "<transform xsi:type='scaletransform'>{}<rotation/><scale/></transform>",
                       position)))
        .world;
  };
  const std::string numbers(300, '1');
  CHECK(worldWith("xmlns:p='urn:a' p:k='1' heights='" + numbers + "\r\n2'", "<position/>") ==
        worldWith("xmlns:q='urn:a' q:k='1' heights='" + numbers + "\n2'",
                  "<position xsi:type='position'/>"));
}
