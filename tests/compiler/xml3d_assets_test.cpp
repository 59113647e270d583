#include "worldc/tests/compiler/compile_xml3d.h"

using namespace worldc;
using namespace worldc::test;

namespace {

constexpr std::string_view kPaints =
    "<material id='red'/><material id='blue'/><material id='green'/>";

std::string numberField(std::string_view name, int value) {
  return fmt::format("<float name='{}'>{}</float>", name, value);
}

/// `step` is formatted with the numbers of the new asset and of the one before it.
std::string assetChain(std::string_view first, std::string_view step, int count) {
  std::string text(first);
  for (int i = 1; i <= count; ++i) {
    text += fmt::format(fmt::runtime(step), i, i - 1);
  }
  return text + fmt::format("<model src='#a{}'><assetdata name='d'/></model>", count);
}

}  // namespace

TEST_CASE("an override reaches the base's compute through includes, and no other model") {
  const auto meshes = draw(R"(
    <asset id='base'>
      <assetdata name='knob'><float3 name='shift'>1 0 0</float3></assetdata>
      <assetmesh includes='knob' compute='position = xflow.add(position, shift)'>$</assetmesh>
    </asset>
    <model src='#base'><assetdata name='knob'><float3 name='shift'>5 0 0</float3></assetdata></model>
    <model src='#base'/>)");
  CHECK(meshes.at(0).fields.at("position")[0] == 5);
  CHECK(meshes.at(1).fields.at("position")[0] == 1);
}

TEST_CASE("each layer merges its includes and then its own data, from the base on") {
  const auto meshes = draw(fmt::format(
      R"(
    <asset id='base'>
      <assetdata name='old'>{}{}{}{}</assetdata>
      <assetmesh name='m' includes='old'>${}{}{}</assetmesh>
    </asset>
    <model src='#base'>
      <assetdata name='fresh'>{}{}</assetdata>
      <assetdata name='m' includes='fresh'>{}</assetdata>
    </model>)",
      numberField("a", 1), numberField("b", 1), numberField("c", 1), numberField("d", 1),
      numberField("b", 2), numberField("c", 2), numberField("d", 2), numberField("c", 3),
      numberField("d", 3), numberField("d", 4)));
  const auto& fields = meshes.at(0).fields;
  CHECK(std::vector{fields.at("a")[0], fields.at("b")[0], fields.at("c")[0], fields.at("d")[0]} ==
        std::vector<float>{1, 2, 3, 4});
}

TEST_CASE("a sub-asset includes from whichever asset is around it") {
  const auto meshes = draw(fmt::format(R"(
    <asset id='hat'><assetmesh includes='parent.size'>$</assetmesh></asset>
    <model>
      <asset name='left'><assetdata name='size'>{}</assetdata><asset src='#hat'/></asset>
      <asset><assetdata name='size' includes='parent.left.size'>{}</assetdata><asset src='#hat'/></asset>
    </model>)",
                                       numberField("a", 1), numberField("b", 2)));
  CHECK(meshes.at(0).fields.size() == 2);
  CHECK(meshes.at(1).fields.size() == 3);
}

TEST_CASE("matrices multiply inwards, and the nearest material wins") {
  const auto meshes = draw(std::string(kPaints) + R"(
    <asset id='a' material='#red' style='transform: scale(2)'>
      <assetdata name='_postTransform'><float4x4 name='transform'>1 0 0 0 0 1 0 0 0 0 1 0 10 0 0 1</float4x4></assetdata>
      <assetmesh style='transform: translateX(1px)'>$</assetmesh>
      <assetmesh material='#green'>$</assetmesh>
      <asset material='#red'><assetmesh>$</assetmesh></asset>
    </asset>
    <group style='transform: translateX(100px)'><model src='#a' material='#blue' style='transform: scale(3)'/></group>)");
  CHECK(near(meshes.at(0).at(), {136, 0, 0}));
  CHECK(std::vector{meshes.at(0).material, meshes.at(1).material, meshes.at(2).material} ==
        std::vector<std::string>{"blue", "green", "red"});
}

TEST_CASE("pick chooses meshes, and a match also extends those that heirs add") {
  const auto meshes = draw(std::string(kPaints) + R"(
    <asset id='a'>
      <assetmesh name='one' class='x y'>$</assetmesh><assetmesh name='two' class='x'>$</assetmesh>
      <assetmesh name='three'>$</assetmesh><assetmesh match='.x.y' material='#red'/>
    </asset>
    <model src='#a' pick='.y, three'><assetmesh name='four' class='y x'>$</assetmesh></model>)");
  REQUIRE(meshes.size() == 3);
  CHECK(meshes[0].part.name + meshes[0].material == "onered");
  CHECK(meshes[1].part.name + meshes[1].material == "three");
  CHECK(meshes[2].part.name + meshes[2].material == "fourred");
}

TEST_CASE("faults and surprises of inheritance") {
  const std::string base =
      "<asset id='a'><assetdata name='shape'>$</assetdata><assetmesh name='body' class='solid' "
      "includes='shape' type='points' style='transform: scale(2)'/></asset>";
  checkSceneFaults({
      {base + "<model src='#a'/>", "", ""},
      {base + "<model src='#b'><assetmesh includes='shape'/></model>", "error:unknown-reference",
       "the id 'b'"},
      {base + "<mesh src='#a'/>", "error:wrong-target", "an asset is drawn by <model>"},
      {base + "<model src='#a'><assetmesh includes='shpae'/></model>", "error:unknown-include",
       "[shpae] there is no entry 'shpae' to include | did you mean 'shape'?"},
      {base + "<model src='#a'><asset><assetmesh includes='shape'/></asset></model>",
       "error:unknown-include", ""},
      {base + "<model src='#a'><assetmesh includes='parent.shape'/></model>",
       "error:unknown-include", "parent of the outermost asset"},
      {base + "<model src='#a'><assetmesh includes='shape body'/></model>",
       "warning:includes-space", "commas"},
      {base + "<model src='#a'><assetdata name='shap'/></model>", "warning:unknown-override",
       "did you mean 'shape'?"},
      {base + "<model src='#a'><assetdata name='config'/></model>", "warning:unknown-override",
       "expected shape or body"},
      {base + "<model src='#a' pick='bdoy, .solid'/>", "warning:unknown-pick",
       "did you mean 'body'?"},
      {base + "<model src='#a'><assetmesh name='body'/></model>",
       "warning:inheritance-reset warning:inheritance-reset", "loses the type"},
      {base + "<model src='#a'><assetdata name='shape'/><assetdata name='shape'/></model>",
       "error:duplicate-entry", "'shape'"},
      {"<model><asset name='x'/><asset name='x'/></model>", "warning:duplicate-sub-asset", ""},
      {"<asset id='a' style='transform: scale(2)'/><asset id='b' src='#a'/><model src='#b'/>",
       "warning:inheritance-reset", "transform"},
      {"<asset id='a'><assetmesh name='m' filter='keep(position)'>$</assetmesh></asset><model "
       "src='#a'><assetdata name='m'><float name='tint'>1</float></assetdata></model>",
       "warning:dropped-field", "'tint'"},
      {"<asset id='a' src='#b'/><asset id='b' src='#c'/><asset id='c' src='#a'/><model src='#a'/>",
       "error:reference-cycle", "a -> b -> c -> a"},
      {"<asset id='a'><asset src='#a'/></asset><model src='#a'/>", "error:reference-cycle", ""},
      {"<model><assetdata name='p' includes='q'/><assetdata name='q' includes='p'/><assetmesh "
       "includes='p'/></model>",
       "error:include-cycle", "p -> q -> p"},
  });
}

TEST_CASE("a fault counts by what reaches it") {
  const std::string faulty = "<asset id='a'><assetmesh includes='none'/></asset>";
  checkSceneFaults({
      {faulty, "error:unknown-include", ""},
      {faulty + "<mesh>$</mesh>", "warning:unknown-include", ""},
      {faulty + "<model src='#a' style='display: none'/>", "warning:unknown-include", ""},
      {faulty + "<model src='#a' style='display: none'/><model src='#a'/><model src='#a'/>",
       "error:unknown-include", ""},
      {faulty + "<asset src='#a'><assetdata name='none'>$</assetdata></asset>", "", ""},
      {"<asset id='a'><assetmesh name='m'/></asset><asset src='#a'><assetdata "
       "name='m'>$</assetdata></asset>",
       "", ""},
      {"<asset src='#a'><assetdata name='none'>$</assetdata></asset>" + faulty, "", ""},
      {faulty + "<asset src='#a'><assetdata name='none'>$</assetdata></asset><asset src='#a'/>",
       "error:unknown-include", ""},
      {"<asset id='a'><assetdata name='d'>$</assetdata><assetmesh includes='d'><int name='index'>0 "
       "1 2</int></assetmesh></asset>"
       "<asset src='#a'><assetdata name='d'><float3 name='position'>0 0 "
       "0</float3></assetdata></asset><asset src='#a'/>",
       "error:index-out-of-range", ""},
      {"<dataflow><data src='#none'/></dataflow>", "error:unknown-reference", ""},
      {"<asset id='a'><assetmesh name='m'/></asset>", "warning:missing-position", ""},
      {"<asset id='a'><assetmesh includes='parent.shape'/></asset>", "", ""},
  });
}

TEST_CASE("a fault that is found through inheritance lists the chain") {
  const Compilation compilation = compileXml3d(
      "<asset id='a'><assetmesh/></asset>\n<asset id='b' src='#a'/>\n<model src='#b'/>");
  const std::vector<RelatedLocation>& chain = compilation.diagnostics.at(0).related;
  REQUIRE(chain.size() == 3);
  CHECK(chain[0].location.line == 3);
  CHECK(chain[1].message == "which extends <asset id=\"b\">");
}

TEST_CASE("models share what they do not override") {
  std::string body =
      "<asset id='a'><assetmesh name='m'>$</assetmesh><assetmesh name='n'>$</assetmesh></asset>";
  for (int i = 0; i < 100; ++i) {
    body += fmt::format("<model src='#a'><assetdata name='m'>{}</assetdata></model>",
                        numberField("tint", i % 2));
  }
  const Library library = compileXml3d(body).world.value().library;
  CHECK(library.assets.size() == 2);
  CHECK(library.parts.size() == 3);
  CHECK(library.fields.size() == 3);
}

TEST_CASE("assets that multiply are answered without being expanded, or refused") {
  const std::string_view seed =
      "<asset id='a0'><assetdata name='d'>$</assetdata><assetmesh includes='d'/></asset>";
  const std::string_view doubling =
      "<asset id='a{0}'><asset src='#a{1}'/><asset src='#a{1}'/></asset>";
  const World sixteenMillion = compileXml3d(assetChain(seed, doubling, 24)).world.value();
  CHECK(countParts(sixteenMillion) == 1 << 24);
  CHECK(sixteenMillion.library.assets.size() < 30);

  const std::string growth =
      GENERATE_COPY(as<std::string>(), std::string(doubling),
                    "<asset id='a{0}'><assetdata name='d' includes='parent.d'/><asset "
                    "src='#a{1}'/><asset src='#a{1}'/></asset>");
  CHECK_THAT(wordingOf(compileXml3d(assetChain(seed, growth, 50)).diagnostics),
             ContainsSubstring("--max-entities"));
}

TEST_CASE("a long chain of src is answered up to the limit, and refused past it") {
  const std::string_view seed =
      "<asset id='a0'><assetdata name='d'>$</assetdata><assetmesh includes='d'/></asset>";
  CHECK(draw(assetChain(seed, "<asset id='a{0}' src='#a{1}'/>", 999)).size() == 1);
  CHECK(gradesOf(compileXml3d(assetChain(seed, "<asset id='a{0}' src='#a{1}'/>", 1000))) ==
        "error:limit-exceeded");
}

TEST_CASE("a deep diamond of includes is worked out once for each entry") {
  std::string body = "<model><assetdata name='l0'>$</assetdata><assetdata name='r0'/>";
  for (int i = 1; i <= 200; ++i) {
    body += fmt::format(
        "<assetdata name='l{0}' includes='l{1}, r{1}'/><assetdata name='r{0}' includes='r{1}, "
        "l{1}'/>",
        i, i - 1);
  }
  CHECK(draw(body + "<assetmesh includes='l200'/></model>").at(0).fields.size() == 1);
}
