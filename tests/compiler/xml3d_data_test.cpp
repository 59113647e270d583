#include "worldc/tests/compiler/compile_xml3d.h"

using namespace worldc;
using namespace worldc::test;

TEST_CASE("src is weakest, then child data, then values") {
  const auto fields = draw(R"(
    <data id='d'><float name='a'>1</float><float name='b'>1</float><float name='c'>1</float></data>
    <mesh src='#d'>$<float name='c'>3</float><data><float name='b'>2</float><float name='c'>2</float></data></mesh>)")
                          .at(0)
                          .fields;
  CHECK(std::vector{fields.at("a")[0], fields.at("b")[0], fields.at("c")[0]} ==
        std::vector<float>{1, 2, 3});
}

TEST_CASE("under 4.x rules, src hides the children") {
  const std::string body = "<data id='d'>$</data><mesh src='#d'><float name='a'>1</float></mesh>";
  CHECK(draw(body).at(0).fields.size() == 2);
  CHECK(draw(body + "<view position='0 0 1'/>").at(0).fields.size() == 1);
}

TEST_CASE("keys form one sequence across sources") {
  const World world = compileXml3d(R"(
    <data id='d'><float name='a' key='3'>30</float><float name='a' key='1'>10</float></data>
    <mesh src='#d'>$<float name='a' key='3'>31</float><float name='a' key='2'>0</float><float name='a' key='2'>20</float></mesh>)")
                          .world.value();
  std::vector<float> values;
  for (const Frame& frame : world.library.find(world.library.parts.at(0).fields, "a")->frames) {
    values.push_back(frame.values.floats()[0]);
  }
  CHECK(values == std::vector<float>{10, 20, 31});
}

TEST_CASE("renames are simultaneous") {
  const auto fields = draw(
                          "<mesh filter='rename({a: b, b: a, c: none})'>$<float "
                          "name='a'>1</float><float name='b'>2</float></mesh>")
                          .at(0)
                          .fields;
  CHECK(std::vector{fields.at("a")[0], fields.at("b")[0]} == std::vector<float>{2, 1});
  CHECK(fields.size() == 3);
}

TEST_CASE("a dataflow binds by name or by position, and gives only its outputs") {
  const std::string flow = R"(<dataflow id='f' out='position'>
    <float3 name='position' param='true'/><float3 name='by' param='true'>1 0 0</float3>
    <compute>half = xflow.add(position, by); position = xflow.add(half, by);</compute></dataflow>)";
  const auto byName = draw(flow + "<mesh compute=\"dataflow['#f']\">$</mesh>").at(0).fields;
  CHECK(byName.at("position")[0] == 2);
  CHECK(byName.size() == 1);
  const auto byPosition = draw(flow +
                               "<mesh compute=\"moved = dataflow['#f'](position, step)\">$<float3 "
                               "name='step'>4 0 0</float3></mesh>")
                              .at(0)
                              .fields;
  CHECK(byPosition.at("moved")[0] == 8);
  CHECK(byPosition.at("position")[0] == 0);
}

TEST_CASE("faults of mesh data") {
  checkSceneFaults({
      {"<mesh/>", "error:missing-position", ""},
      {"<mesh><float3 name='postion'>0 0 0</float3></mesh>", "error:missing-position", "'postion'"},
      {"<mesh><float3 name='position'>0 0 0 1</float3><int name='index'>0 1 2</int></mesh>",
       "error:partial-tuple", "4 numbers"},
      {"<material id='m'><float3 name='diffuseColor'>1 0 0 1</float3></material><mesh "
       "material='#m'>$</mesh>",
       "warning:partial-tuple", ""},
      {"<mesh><int name='position'>0 0 0</int></mesh>", "error:wrong-field-type", "<float3>"},
      {"<mesh>$<int name='index'>0 1 2\n0 3 -1</int></mesh>", "error:index-out-of-range",
       "2:3 [3] entry 5 of 'index' is 3, but 'position' has 3 tuples (and 1 more"},
      {"<mesh>$<float3 name='normal'>0 0 1 0 0 1</float3></mesh>", "error:short-field",
       "'normal' has 2 tuples"},
      {"<mesh>$<float3 name='normal'>0 0 1</float3><float3 name='other'>0 0 1 0 0 "
       "1</float3></mesh>",
       "", ""},
      {"<mesh>$<float3 name='normal'>0 0 1 NaN NaN NaN 0 0 1</float3></mesh>", "warning:odd-number",
       "[NaN] 'NaN' is not a finite number (and 2 more"},
      {"<mesh>$<int name='index'>0 1 2 0</int></mesh>", "warning:leftover-vertices", "4 vertices"},
      {"<mesh type='linestrips'>$<int name='vertexCount'>2</int></mesh>",
       "warning:leftover-vertices", "adds up to 2"},
      {"<mesh type='linestrips'>$<int name='vertexCount'>2 2</int></mesh>",
       "error:index-out-of-range", "adds up to 4"},
      {"<mesh type='trianglestrips'>$</mesh>", "error:unknown-primitive", "'tristrips'"},
      {"<data id='a' src='#b'/><data id='b' src='#a'/><mesh src='#a'/>", "error:reference-cycle",
       "a -> b -> a"},
      {"<data id='shape'>$</data><mesh src='shape'/>", "error:unknown-reference", "write '#shape'"},
  });
}

TEST_CASE("faults of computations") {
  checkSceneFaults({
      {"<mesh compute='position = xflow.ripple(a)'><int name='index'>0 1 9</int></mesh>",
       "warning:unknown-operator", "'xflow.ripple'"},
      {"<mesh compute='position = xflow.add(a, b)'><data compute='xflow.morhp()'/></mesh>",
       "warning:unknown-operator", "did you mean 'xflow.morph'?"},
      {"<mesh compute='position = xflow.add(position, shift)'>$<float3 name='shfit'>0 0 "
       "0</float3></mesh>",
       "error:missing-argument", "did you mean 'shfit'?"},
      {"<mesh compute='position = xflow.add(position, a)'>$<float name='a'>0</float></mesh>",
       "error:bad-argument", "takes float3"},
      {"<mesh compute='a = xflow.get(position, i)'>$<int name='i'>3</int></mesh>",
       "error:bad-argument", "the index 3 is outside"},
      {"<mesh compute='a = xflow.add(position, b)'>$<float3 name='b'>0 0 0 1 1 1</float3></mesh>",
       "warning:unequal-arguments", ""},
      {"<mesh compute='t = xflow.createTransform(translaton)'>$</mesh>", "warning:missing-argument",
       "'translaton'"},
      {"<mesh compute='n = xflow.normalize(position, more)'>$</mesh>", "warning:ignored-value",
       "[more]"},
      {"<dataflow id='f' out='b'><float3 name='a' param='true'/><compute>b = "
       "xflow.normalize(a)</compute></dataflow>"
       "<mesh compute=\"dataflow['#f'](postion)\">$</mesh>",
       "error:missing-argument", "[postion]"},
      {"<mesh compute='position = add('/>", "error:bad-expression", ""},
      {"<mesh filter='kepe(position)'/>", "error:bad-expression", "keep(a, b)"},
      {"<dataflow id='f' out='a'><compute>dataflow['#f']</compute></dataflow><mesh "
       "compute=\"dataflow['#f']\">$</mesh>",
       "error:reference-cycle", ""},
  });
}

TEST_CASE("a mesh that needs an unknown operator is kept, and says why") {
  const FlatMesh mesh = draw("<mesh compute='normal = xflow.smooth(position)'>$</mesh>").at(0);
  CHECK(mesh.part.fields.unresolved == std::vector<std::string>{"xflow.smooth"});
  CHECK(mesh.fields.size() == 1);
}
