#pragma once

#include <map>
#include <set>
#include <span>
#include <string>

#include "worldc/format/media/gltf_document.h"

namespace worldc::gltf {

/// A GLB file under construction. Its binary chunk is buffer 0.
class GlbBuilder {
 public:
  /// Appends to one of the top-level lists, and gives the index.
  std::size_t add(const char* list, Json item) {
    Json& items = root[list];
    items.push_back(std::move(item));
    return items.size() - 1;
  }

  std::size_t countOf(const char* list) const { return listIn(root, list).size(); }

  /// Gives the offset.
  std::size_t addBytes(std::span<const std::byte> bytes) {
    const std::size_t offset = binary.size();
    binary.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    binary.resize((binary.size() + 3) / 4 * 4);
    return offset;
  }

  /// Gives the offset of the one copy of a buffer, which several models may name.
  std::size_t addBuffer(const Array& content) {
    const auto [known, added] = bufferOffsets_.try_emplace(content.digest());
    if (added) {
      known->second = addBytes(content.bytes());
    }
    return known->second;
  }

  std::size_t addView(std::span<const std::byte> bytes) {
    return add("bufferViews",
               {{"buffer", 0}, {"byteOffset", addBytes(bytes)}, {"byteLength", bytes.size()}});
  }

  /// An item for `images`. A file that is missing or of no known format becomes one white pixel.
  Json imageOf(const Array& file);

  Json root = {{"buffers", Json::array({Json::object()})}};
  std::string binary;
  std::set<std::string> extensionsUsed;
  std::set<std::string> extensionsRequired;

 private:
  std::map<Digest, std::size_t> bufferOffsets_;
  std::map<Digest, std::size_t> imageViews_;
};

/// A model whose meshes, materials and data have been copied into a GLB, to be shared by instances.
/// Its own cameras, lights and animations are left out.
class MergedModel {
 public:
  MergedModel(const GltfModel& model, GlbBuilder& glb);

  /// Adds a copy of the model's nodes, which glTF cannot share, below `parent`.
  void addInstance(std::size_t parent, GlbBuilder& glb) const;

 private:
  const GltfDocument& document_;
  Json root_;  ///< Its indices count in the GLB, except those of nodes and skins.
};

}  // namespace worldc::gltf
