#include <numbers>

#include "worldc/format/media/media_format.h"
#include "worldc/tests/format/media/test_model.h"
#include "worldc/tests/support/catch.h"

using namespace worldc;
using namespace worldc::test;

namespace {

using Extent = std::array<double, 3>;
using Bytes = std::vector<std::uint8_t>;

/// Gives the second vertex the position (7, 0, 0).
void makeSparse(TestModel& model, const Bytes& indices = {1}) {
  const std::size_t indexView = model.addView(indices);
  const std::size_t valueView = model.addView(std::vector<float>{7, 0, 0, 0, 0, 0});
  model.json["accessors"][0]["sparse"] = {
      {"count", indices.size()},
      {"indices", {{"bufferView", indexView}, {"componentType", 5121}}},
      {"values", {{"bufferView", valueView}}}};
}

}  // namespace

TEST_CASE_METHOD(TestModel, "a skinned vertex blends its joints, and its node does not move it") {
  json["nodes"] = Json::parse(R"([{"mesh": 0, "skin": 0, "scale": [5, 5, 5]},
    {"scale": [4, 6, 8], "children": [2]}, {"translation": [1, 0, 0]}])");
  json["scenes"][0]["nodes"] = {0, 1};
  std::vector<float> halves{0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 1};
  halves.resize(32);
  std::copy_n(halves.begin(), 16, halves.begin() + 16);
  add("skins", {{"joints", {1, 2}}, {"inverseBindMatrices", addAccessor(halves, "MAT4", 2)}});
  primitive()["attributes"].update(
      {{"JOINTS_0", addAccessor(Bytes{0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0}, "VEC4", 3)},
       {"WEIGHTS_0", addAccessor({1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0}, "VEC4", 3)}});

  // The joints take the second vertex to 2 and to 6.
  CHECK(extent() == Extent{4, 3, 4});
  const RenderScene scene = open().scene();
  CHECK(scene.surfaces.at(0).positions == std::vector<Float3>{{0, 0, 0}, {4, 0, 0}, {0, 3, 4}});
  CHECK(scene.nodes.at(0).matrix == Matrix());
  CHECK_FALSE(open().outline().rigidVertices);

  json["skins"][0]["joints"] = {1};
  CHECK_THROWS_AS(open().scene(), BadMedia);
  CHECK(extent() == Extent{1, 1, 1});
}

TEST_CASE_METHOD(TestModel, "instances are placed within their node, and each one counts") {
  node()["scale"] = {2, 1, 1};
  node()["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
      {"TRANSLATION", addAccessor({0, 0, 0, 4, 0, 0}, "VEC3", 2)},
      {"ROTATION", addAccessor({0, 0, 0, 1, 1, 0, 0, 0}, "VEC4", 2)},
      {"SCALE", addAccessor({1, 1, 1, 1, 3, 1}, "VEC3", 2)}};
  CHECK(extent() == Extent{10, 4, 2});
  CHECK(open().measures().triangles == 2);
  const RenderScene scene = open().scene();
  CHECK(scene.surfaces.size() == 1);
  CHECK(columnOf(scene.nodes.at(1).matrix, 3) == Vec3{8, 0, 0});

  json["accessors"][1]["count"] = 1;
  CHECK_THROWS_AS(open(), BadMedia);
}

TEST_CASE_METHOD(TestModel, "a node's morph weights override its mesh's") {
  primitive()["targets"][0]["POSITION"] = addAccessor({0, 0, 0, 4, 0, 0, 0, 0, 0}, "VEC3", 3);
  CHECK(extent() == Extent{1, 1, 1});
  json["meshes"][0]["weights"] = {0.5};
  CHECK(extent() == Extent{3, 1, 1});
  node()["weights"] = {1};
  CHECK(extent() == Extent{5, 1, 1});
}

TEST_CASE_METHOD(TestModel, "sparse values replace those of the buffer view, or zeros") {
  makeSparse(*this);
  CHECK(open().scene().surfaces.at(0).positions ==
        std::vector<Float3>{{0, 0, 0}, {7, 0, 0}, {0, 1, 1}});
  json["accessors"][0].erase("bufferView");
  CHECK(open().scene().surfaces.at(0).positions ==
        std::vector<Float3>{{0, 0, 0}, {7, 0, 0}, {0, 0, 0}});
}

TEST_CASE_METHOD(TestModel, "a sparse accessor must lie within its views and its elements") {
  SECTION("indices") { makeSparse(*this, GENERATE(Bytes{3}, Bytes{1, 1}, Bytes{2, 0})); }
  SECTION("more values than the view holds") { makeSparse(*this, {0, 1, 2}); }
  SECTION("members") {
    makeSparse(*this);
    json["accessors"][0]["sparse"].merge_patch(Json::parse(
        GENERATE(as<std::string>{}, R"({"count": 2})", R"({"values": {"byteOffset": 16}})",
                 R"({"indices": {"byteOffset": 1}})", R"({"indices": {"componentType": 5120}})",
                 R"({"values": null})")));
  }
  CHECK_THROWS_AS(open(), BadMedia);
}

TEST_CASE_METHOD(TestModel, "a texture transform scales, turns and moves the set that it names") {
  primitive()["material"] = 0;
  primitive()["attributes"]["TEXCOORD_1"] = addAccessor({0, 0, 1, 0, 0, 1}, "VEC2", 3);
  add("textures", {{"sampler", add("samplers", {{"wrapS", 33071}, {"wrapT", 33648}})}});
  json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = {
      {"index", 0},
      {"extensions",
       {{"KHR_texture_transform",
         {{"offset", {0, 1}},
          {"rotation", std::numbers::pi / 2},
          {"scale", {0.5, 0.25}},
          {"texCoord", 1}}}}}};
  const RenderScene scene = open().scene();
  const std::vector<Float2> expected{{0, 1}, {0, 0.5}, {0.25, 1}};
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const Float2 actual = scene.surfaces.at(0).texcoords.at(i);
    CHECK(std::hypot(actual[0] - expected[i][0], actual[1] - expected[i][1]) < 1e-6);
  }
  CHECK(scene.materials[0].colorTexture.wrapS == SamplerWrap::Clamp);
  CHECK(scene.materials[0].colorTexture.wrapT == SamplerWrap::Mirror);
}

TEST_CASE_METHOD(TestModel, "a small model cannot ask for vast memory") {
  const std::size_t zeros =
      add("accessors", {{"componentType", 5126}, {"type", "VEC3"}, {"count", 1'000'000'000'000}});
  SECTION("as instances") {
    node()["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] = zeros;
  }
  SECTION("as vertices") { primitive()["attributes"]["NORMAL"] = zeros; }
  CHECK_THROWS_WITH(open().scene(), "it is too large to decode");
  CHECK(extent() == Extent{1, 1, 1});
}
