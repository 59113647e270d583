#include "worldc/format/behaviours/attributes.h"
#include "worldc/tests/compiler/veml/read_veml.h"
#include "worldc/validator/schema/grammar.h"

namespace worldc::test {
namespace {

Fault badBehaviour(std::string_view element, std::string wording) {
  return {vemlText({entityText("container", element)}), "bad-behaviour", std::move(wording)};
}

TEST_CASE("a bad parameter is reported once, at its value") {
  checkFaults({
      badBehaviour(R"(<sim:falling speed="-1"/>)", "[-1] speed '-1' is negative"),
      badBehaviour(R"(<sim:falling speed="INF"/>)", "[INF] speed 'INF' is not a finite number"),
      badBehaviour(R"(<sim:falling floor="ground"/>)", "'ground' is not a height or 'terrain'"),
      badBehaviour(R"(<sim:falling>3</sim:falling>)", "[3] <sim:falling> cannot contain text"),
      badBehaviour(R"(<sim:patrol speed="1" route=" "/>)", "route is empty"),
      badBehaviour(R"(<sim:patrol speed="1" route="0,0,0; 1,2"/>)", "point 2, '1,2', is not three"),
      badBehaviour(R"(<sim:patrol speed="1"/>)", "has no 'route'"),
      badBehaviour(R"(<sim:follow target="a" min-distance="2"/>)",
                   "[2] min-distance '2' is above max-distance '0' | that is the default"),
      badBehaviour(R"(<sim:follow target="a" min-distance="2" max-distance="x"/>)", "[x]"),
      badBehaviour(R"(<sim:follow target="a" min-distance="2" maxdistance="3"/>)", "did you mean"),
      badBehaviour(R"(<sim:spawn template="a" max-interval="0"/>)", "'0' is not above 0"),
      badBehaviour(R"(<sim:spawn template="a" extent-max="1,-1,-1"/>)", "'-1' in y"),
      badBehaviour(R"(<sim:spawn template="a" lock-rotation="xy"/>)", "'xy' is not x, y or z"),
      badBehaviour(R"(<sim:spawn template="a" limit="1.5"/>)", "not a whole number"),
      badBehaviour(R"(<sim:lifetime seconds="-2"/>)", "negative"),
  });
}

TEST_CASE("the schema and the reader agree on every behaviour's attributes") {
  const schema::Schema& schema = schema::Grammar::named("sim.xsd").schema();
  for (const std::string_view element : behaviour::elementNames()) {
    CAPTURE(element);
    const auto rule = std::ranges::find(schema.roots, element, &schema::ElementRule::name);
    REQUIRE(rule != schema.roots.end());
    const auto& attributes = behaviour::attributesOf(*behaviour::behaviourOfElement(element));
    CHECK(rule->type->attributes.size() == attributes.size());
    for (const behaviour::Attribute& attribute : attributes) {
      const schema::AttributeRule* declared = rule->type->findAttribute(attribute.name);
      CHECK((declared && declared->required == attribute.required));
    }
  }
}

}  // namespace
}  // namespace worldc::test
