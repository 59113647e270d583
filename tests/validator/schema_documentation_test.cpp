#include "worldc/tests/support/catch.h"
#include "worldc/validator/schema/documentation.h"
#include "worldc/validator/schema/grammar.h"

using namespace worldc;

namespace {

using Words = std::vector<std::string_view>;

/// The names of the rules and types that have no documentation.
std::vector<std::string> undocumentedIn(const schema::Schema& rules) {
  std::vector<std::string> names;
  const auto examine = [&](const auto& subject) {
    if (documentationOf(rules, subject).text.empty()) {
      names.push_back(subject.name);
    }
  };
  std::ranges::for_each(rules.roots, examine);
  for (const schema::SchemaType& type : rules.types) {
    if (!type.name.empty() || !type.slots.empty() || !type.attributes.empty()) {
      examine(type);
    }
    std::ranges::for_each(type.attributes, examine);
    for (const schema::ChildSlot& slot : type.slots) {
      std::ranges::for_each(slot.choices, examine);
    }
  }
  return names;
}

}  // namespace

TEST_CASE("every rule and type of a schema has documentation") {
  const std::string name = GENERATE("veml-1.0.xsd", "veml-2.3.xsd", "veml-2.4.xsd", "veml-3.0.xsd",
                                    "xml3d.xsd", "sim.xsd");
  const std::vector<std::string> undocumented =
      undocumentedIn(schema::Grammar::named(name).schema());
  CAPTURE(name, undocumented);
  CHECK(undocumented.empty());
}

TEST_CASE("documentation has a value's type, default, example and words") {
  const schema::Schema& rules = schema::Grammar::named("veml-2.4.xsd").schema();
  const schema::SchemaType& terrain = *rules.findType("terrainentity");

  const schema::Documentation type = documentationOf(rules, *terrain.findAttribute("type"));
  CHECK(type.typeName == "terrain-type");
  CHECK(type.defaultValue == "heightmap");
  CHECK(type.example == "hybrid");
  CHECK(type.words == Words{"heightmap", "hybrid", "voxel"});

  const schema::Documentation inherited = documentationOf(rules, *terrain.findAttribute("tag"));
  CHECK(inherited.typeName == "string");
  CHECK(inherited.defaultValue.empty());
  CHECK(inherited.words.empty());

  const schema::ElementRule& falling = *terrain.findChild(syntax::Namespace::Sim, "falling");
  CHECK(documentationOf(rules, falling).typeName.empty());
  CHECK(documentationOf(rules, *falling.type->findAttribute("speed")).defaultValue == "10");
}

TEST_CASE("an element without documentation has that of its type") {
  const schema::Schema& rules = schema::Grammar::named("veml-3.0.xsd").schema();
  const schema::SchemaType& character = *rules.findType("character");
  const auto textOf = [&](const schema::SchemaType& parent, std::string_view name) {
    return documentationOf(rules, *parent.findChild(syntax::Namespace::Own, name)).text;
  };
  const std::string_view position = documentationOf(rules, *rules.findType("position")).text;
  CHECK(textOf(*rules.findType("scaletransform"), "position") == position);
  CHECK(textOf(character, "mesh-offset") != position);
}
