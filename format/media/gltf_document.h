#pragma once

// What the files that read, check and write glTF share. Wrong types in the JSON make nlohmann::json
// throw, and `guardingJson` turns that into `BadMedia`.

#include <cstdint>
#include <functional>
#include <set>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "worldc/format/media/gltf_model.h"
#include "worldc/format/media/media_format.h"

namespace worldc {

using Json = nlohmann::json;

namespace gltf {

inline constexpr std::uint32_t kGlbMagic = 0x46546c67;
inline constexpr std::uint32_t kJsonChunk = 0x4e4f534a;
inline constexpr std::uint32_t kBinaryChunk = 0x004e4942;

enum class Component : std::uint16_t {
  Int8 = 5120,
  Uint8 = 5121,
  Int16 = 5122,
  Uint16 = 5123,
  Uint32 = 5125,
  Float = 5126
};

enum class Mode : std::uint8_t {
  Points,
  Lines,
  LineLoop,
  LineStrip,
  Triangles,
  TriangleStrip,
  TriangleFan
};

/// A node of the default scene. Parents come first.
struct PlacedNode {
  std::size_t index;
  std::optional<std::size_t> parent;  ///< Among the placed ones.
  Matrix toScene;
};

/// How an accessor's elements lie in its buffer view.
struct Layout {
  Component component;
  std::size_t componentBytes;
  std::size_t width;
  std::uint64_t count;
  std::uint64_t offset;
  std::uint64_t stride;
  double unit;  ///< What a stored 1 stands for.
};

/// The member of that name, or an empty array if there is none.
const Json& listIn(const Json& object, const char* name);
/// A whole number that is not negative. Both throw `BadMedia` for anything else.
std::uint64_t countIn(const Json& object, const char* name);
std::uint64_t countIn(const Json& object, const char* name, std::uint64_t absent);
/// The item of the document's `list` that the member `name` of `object` refers to.
const Json& follow(const Json& root, const Json& object, const char* name, const char* list);

/// Null if the object does not use that extension.
const Json* extensionOf(const Json& object, const char* name);
/// Where the compressed form of a buffer view lies, or null.
const Json* meshoptOf(const Json& view);

Mode modeOf(const Json& primitive);
Layout layoutOf(const Json& root, const Json& accessor);

/// The two packed lists of a sparse accessor.
struct SparseLayout {
  Layout indices;
  Layout values;
};
SparseLayout sparseLayoutOf(const Json& root, const Json& accessor);

/// The texts in a list such as `extensionsUsed`.
std::set<std::string> namesIn(const Json& root, const char* list);
/// Removes every mention of it, and tells whether there was one.
bool removeExtension(Json& root, const std::string& name);

/// In a path such as `nodes/*/mesh`, `*` is every item or member, and `**Texture` every member at
/// any depth whose name ends so.
void forEachAt(Json& value, std::string_view path, const std::function<void(Json&)>& visit);

/// Visits each number that is an index, with the name of the list that it counts in.
void forEachIndex(Json& root, const std::function<void(Json& index, const char* list)>& visit);

/// Throws `BadMedia`.
void checkIndicesAndRanges(Json& root);
std::vector<PlacedNode> placeNodes(const Json& root);

/// Fills in the document's measures, outline and morphed meshes, from its JSON alone. Throws
/// `BadMedia`.
void measureDeclared(GltfDocument& document);

template <class Work>
auto guardingJson(Work work) {
  try {
    return work();
  } catch (const Json::exception& exception) {
    const std::string_view what = exception.what();
    throw BadMedia("its JSON is wrong: " + std::string(what.substr(what.find("] ") + 2)));
  }
}

}  // namespace gltf

struct GltfDocument {
  Json root = Json::object();
  std::vector<Array> buffers;  ///< Empty for one that was not found, or that holds nothing.
  std::vector<Array> images;   ///< Those that have a URI and were found.
  bool complete = true;
  std::uint64_t sourceBytes = 0;  ///< Of the model's own file.
  std::vector<GltfFile> files;
  std::vector<gltf::PlacedNode> placed;
  std::vector<bool> morphedMeshes;  ///< Whether each has a default weight other than zero.
  ModelMeasures measures;
  ModelOutline outline;
};

}  // namespace worldc
