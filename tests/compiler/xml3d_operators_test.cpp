#include "worldc/tests/compiler/compile_xml3d.h"

using namespace worldc;
using namespace worldc::test;

namespace {

/// `quarter` and `shifted` are a quarter turn about Z, and a move by 1 along X.
constexpr std::string_view kOperands = R"(
  <float3 name='v'>1 2 3 4 5 6</float3><float3 name='x'>1 0 0</float3><float3 name='long'>0 3 4</float3>
  <float name='half'>0.5</float><float name='two'>2</float><int name='one'>1</int><bool name='flags'>false true</bool>
  <float3 name='frames' key='0'>0 0 0</float3><float3 name='frames' key='2'>8 4 0</float3>
  <float4 name='turns' key='0'>0 0 0 1</float4><float4 name='turns' key='1'>0 0 1 0</float4>
  <float4 name='opposed'>0 0 0 -1  0 0 0.6 0.8</float4><float name='times'>0 1</float>
  <float4 name='q'>0 0 0.70710678 0.70710678</float4>
  <float4x4 name='quarter'>0 1 0 0 -1 0 0 0 0 0 1 0 0 0 0 1</float4x4>
  <float4x4 name='shifted'>1 0 0 0 0 1 0 0 0 0 1 0 1 0 0 1</float4x4>
  <float4x4 name='bones'>1 0 0 0 0 1 0 0 0 0 1 0 1 0 0 1  0 1 0 0 -1 0 0 0 0 0 1 0 0 0 0 1</float4x4>
  <int name='parents'>1 -1</int><int4 name='joints'>0 1 7 7</int4><float4 name='weights'>0.5 0.5 0 0</float4>)";

std::vector<float> quarterTurnAt(float x, float y) {
  return {0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, x, y, 0, 1};
}

std::vector<float> joined(std::vector<float> first, const std::vector<float>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

TEST_CASE("each built-in operator gives its closed form") {
  constexpr float kRootHalf = 0.70710678F;
  const std::vector<std::pair<std::string_view, std::vector<float>>> cases{
      {"add(v, x)", {2, 2, 3, 5, 5, 6}},
      {"sub({value2: x, value1: v})", {0, 2, 3, 3, 5, 6}},
      {"normalize(long)", {0, 0.6F, 0.8F}},
      {"flipNormal(long)", {0, -3, -4}},
      {"morph(v, long, half)", {1, 3.5, 5, 4, 6.5, 8}},
      {"div(half, two)", {0.25}},
      {"get(v, one)", {4, 5, 6}},
      {"selectBool(one, flags)", {1}},
      {"selectTransform(one, bones)", quarterTurnAt(0, 0)},
      {"bufferSelect(x, long, flags)", {1, 0, 0}},
      {"lerpSeq(frames, half)", {2, 1, 0}},
      {"lerpKeys(times, v, two)", {4, 5, 6}},
      {"slerpSeq(turns, half)", {0, 0, kRootHalf, kRootHalf}},
      {"slerpKeys(times, opposed, half)", {0, 0, 0.31622777F, 0.9486833F}},
      {"createTransform(x, q, long)", quarterTurnAt(1, 0)},
      {"createTransformInv(x, q)", {0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1}},
      {"mul(shifted, quarter)", quarterTurnAt(0, 1)},
      {"forwardKinematics(parents, bones)", joined(quarterTurnAt(0, 1), quarterTurnAt(0, 0))},
      {"forwardKinematicsInv(parents, bones)", joined(quarterTurnAt(1, 0), quarterTurnAt(0, 0))},
      {"skinPosition(x, joints, weights, bones)", {1, 0.5, 0}},
      {"skinDirection(x, joints, weights, bones)", {kRootHalf, kRootHalf, 0}},
  };
  for (const auto& [call, expected] : cases) {
    INFO(call);
    const auto meshes =
        draw(fmt::format("<mesh compute='r = xflow.{}'>${}</mesh>", call, kOperands));
    CHECK_THAT(meshes.at(0).fields.at("r"), Catch::Matchers::Approx(expected).margin(1e-6));
  }
}

TEST_CASE("skin cubes stand at their bones") {
  const auto fields =
      draw(fmt::format("<mesh compute='xflow.debug.createSkinCubes(bones, two)'>{}</mesh>",
                       kOperands))
          .at(0)
          .fields;
  CHECK(fields.at("index").size() == 72);
  CHECK(std::vector(fields.at("position").begin(), fields.at("position").begin() + 3) ==
        std::vector<float>{0, -1, -1});
  CHECK(fields.at("boneIndices").at(96) == 1);
}

TEST_CASE("bones that are their own ancestors are refused") {
  checkSceneFaults({{fmt::format("<mesh compute='r = xflow.forwardKinematics(loop, bones)'>${}<int "
                                 "name='loop'>1 0</int></mesh>",
                                 kOperands),
                     "error:bad-argument", "cycle"}});
}
