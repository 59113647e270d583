#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "worldc/format/media/gltf_model.h"

namespace worldc::test {

inline const std::vector<float> kTriangle{0, 0, 0, 1, 0, 0, 0, 1, 1};

/// A glTF model with one buffer. It starts as one node with one triangle, in a box of 1 m.
struct TestModel {
  using Json = nlohmann::json;

  TestModel() {
    primitive()["attributes"]["POSITION"] = addAccessor(kTriangle, "VEC3", 3);
    json["accessors"][0].update({{"min", {0, 0, 0}}, {"max", {1, 1, 1}}});
  }

  Json& primitive() { return json["meshes"][0]["primitives"][0]; }
  Json& node() { return json["nodes"][0]; }

  std::size_t add(const char* list, Json item) {
    json[list].push_back(std::move(item));
    return json[list].size() - 1;
  }

  template <class Number>
  std::size_t addView(const std::vector<Number>& numbers) {
    const std::size_t offset = buffer.size();
    const std::size_t size = numbers.size() * sizeof(Number);
    buffer.append(reinterpret_cast<const char*>(numbers.data()), size);
    buffer.resize((buffer.size() + 3) / 4 * 4);
    return add("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", size}});
  }

  /// Of floats or unsigned bytes.
  template <class Number = float>
  std::size_t addAccessor(const std::vector<Number>& numbers, const char* type, std::size_t count) {
    return add("accessors", {{"bufferView", addView(numbers)},
                             {"componentType", sizeof(Number) == 1 ? 5121 : 5126},
                             {"type", type},
                             {"count", count}});
  }

  GltfModel open() {
    json["buffers"][0] = {{"uri", "a.bin"}, {"byteLength", buffer.size()}};
    return GltfModel(json.dump(), [&](std::string_view /*url*/) {
      return Array::copyOf(Scalar::Byte, std::as_bytes(std::span(buffer)));
    });
  }

  std::array<double, 3> extent() {
    const auto [min, max] = open().posedBounds().value();
    return {max.x - min.x, max.y - min.y, max.z - min.z};
  }

  Json json = Json::parse(
      R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]})");
  std::string buffer;
};

}  // namespace worldc::test
