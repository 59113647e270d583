#include <algorithm>

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "worldc/format/media/media_format.h"
#include "worldc/tests/format/media/test_model.h"
#include "worldc/tests/support/catch.h"

using namespace worldc;
using namespace worldc::test;

namespace {

const std::vector<Float3> kSortedCorners{{0, 0, 0}, {0, 1, 1}, {1, 0, 0}};

/// Sorted, as both codecs may reorder them.
std::vector<Float3> cornersOf(const Surface& surface) {
  std::vector<Float3> corners;
  for (const std::uint32_t index : surface.indices) {
    corners.push_back(surface.positions.at(index));
  }
  std::ranges::sort(corners);
  return corners;
}

std::vector<char> dracoTriangle(int method) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const int position =
      builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), kTriangle.data(), &kTriangle[3],
                                    &kTriangle[6]);
  const std::array<std::uint8_t, 3> red{255, 0, 0};
  builder.SetPerFaceAttributeValueForFace(
      builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8),
      draco::FaceIndex(0), red.data());
  draco::Encoder encoder;
  encoder.SetEncodingMethod(method);
  draco::EncoderBuffer encoded;
  REQUIRE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());
  return *encoded.buffer();
}

TestModel dracoModel(const std::vector<char>& packed) {
  TestModel model;
  model.json["accessors"][0].erase("bufferView");
  model.primitive()["attributes"]["COLOR_0"] = model.add(
      "accessors", {{"componentType", 5121}, {"normalized", true}, {"type", "VEC3"}, {"count", 3}});
  const std::size_t view = model.addView(packed);
  model.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
      {"bufferView", view}, {"attributes", {{"POSITION", 0}, {"COLOR_0", 1}}}};
  return model;
}

/// Three elements, in a view of a buffer that has no data of its own.
std::size_t addMeshoptView(TestModel& model, const std::vector<unsigned char>& packed,
                           const std::string& mode, int stride) {
  const std::size_t index = model.addView(packed);
  nlohmann::json& view = model.json["bufferViews"][index];
  view.update({{"mode", mode}, {"count", 3}, {"byteStride", stride}});
  view = {{"buffer", 1},
          {"byteLength", 3 * stride},
          {"extensions", {{"EXT_meshopt_compression", view}}}};
  model.json["buffers"][1] = {{"byteLength", 64},
                              {"extensions", {{"EXT_meshopt_compression", {{"fallback", true}}}}}};
  return index;
}

/// Its positions are in view 1, with the exponential filter.
TestModel meshoptModel(const std::string& indexMode) {
  TestModel model;
  // A 24-bit mantissa below an 8-bit exponent: 4 times 2 to the -2.
  constexpr std::uint32_t kOne = 0xfe000004;
  const std::array<std::uint32_t, 9> positions{0, 0, 0, kOne, 0, 0, 0, kOne, kOne};
  std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(3, 12));
  packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), positions.data(), 3, 12));
  model.json["accessors"][0]["bufferView"] = addMeshoptView(model, packed, "ATTRIBUTES", 12);
  model.json["bufferViews"][1]["extensions"]["EXT_meshopt_compression"]["filter"] = "EXPONENTIAL";

  const std::array<unsigned, 3> indices{2, 0, 1};
  packed.resize(256);
  packed.resize(indexMode == "TRIANGLES"
                    ? meshopt_encodeIndexBuffer(packed.data(), packed.size(), indices.data(), 3)
                    : meshopt_encodeIndexSequence(packed.data(), packed.size(), indices.data(), 3));
  model.primitive()["indices"] =
      model.add("accessors", {{"bufferView", addMeshoptView(model, packed, indexMode, 2)},
                              {"componentType", 5123},
                              {"type", "SCALAR"},
                              {"count", 3}});
  return model;
}

}  // namespace

TEST_CASE("a Draco mesh is decoded, with its normalised attributes") {
  const int method = GENERATE(draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING);
  const Surface surface = dracoModel(dracoTriangle(method)).open().scene().surfaces.at(0);
  CHECK(cornersOf(surface) == kSortedCorners);
  CHECK(surface.colors == std::vector<Float3>(3, {1, 0, 0}));
}

TEST_CASE("Draco data that is cut short, or claims vast counts, is refused") {
  std::vector<char> packed = dracoTriangle(draco::MESH_SEQUENTIAL_ENCODING);
  SECTION("cut short") { packed.resize(packed.size() / 2); }
  SECTION("a billion vertices") {
    // The header takes 11 bytes. The counts of triangles and of vertices follow, as varints.
    REQUIRE(packed.at(12) == 3);
    packed.insert(packed.begin() + 12, 4, '\xff');
  }
  CHECK_THROWS_AS(dracoModel(packed).open().scene(), BadMedia);
}

TEST_CASE("a meshopt mesh is decoded, with its filter") {
  TestModel model = meshoptModel(GENERATE(as<std::string>{}, "TRIANGLES", "INDICES"));
  CHECK(cornersOf(model.open().scene().surfaces.at(0)) == kSortedCorners);
}

TEST_CASE("meshopt data that its codec would assert on or overrun is refused") {
  TestModel model = meshoptModel("TRIANGLES");
  model.json["bufferViews"][1]["extensions"]["EXT_meshopt_compression"].update(
      nlohmann::json::parse(
          GENERATE(as<std::string>{}, R"({"byteStride": 13})", R"({"byteStride": 512})",
                   R"({"count": 2})", R"({"count": 1e12})", R"({"filter": "QUATERNION"})",
                   R"({"mode": "INDICES"})", R"({"byteLength": 5})", R"({"byteLength": 9999})")));
  CHECK_THROWS_AS(model.open().scene(), BadMedia);
}
