#include <algorithm>

#include "worldc/format/media/glb_builder.h"
#include "worldc/format/media/gltf_data.h"

namespace worldc {
namespace {

/// Each view gets its plain bytes, in the binary chunk.
void repackViews(const GltfDocument& document, gltf::GlbBuilder& glb) {
  gltf::DataReader data(document);
  for (std::size_t index = 0; index < glb.countOf("bufferViews"); ++index) {
    Json& view = glb.root["bufferViews"][index];
    const std::string_view bytes =
        data.viewOf({{"bufferView", index}}).substr(0, gltf::countIn(view, "byteLength"));
    data.reserve(bytes.size(), 1);
    view["buffer"] = 0;
    view["byteOffset"] = glb.addBytes(std::as_bytes(std::span(bytes)));
  }
  glb.root["buffers"] = Json::array({Json::object()});
  for (const char* meshopt : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    gltf::removeExtension(glb.root, meshopt);
  }
}

void repackImages(const GltfDocument& document, gltf::GlbBuilder& glb) {
  for (std::size_t index = 0; index < document.images.size(); ++index) {
    if (!glb.root["images"][index].contains("bufferView")) {
      const Json embedded = glb.imageOf(document.images[index]);
      glb.root["images"][index].update(embedded);
    }
  }
  // One that only an extension gives an image must still load without that extension.
  for (std::size_t index = 0; index < glb.countOf("textures"); ++index) {
    if (!glb.root["textures"][index].contains("source")) {
      const std::size_t white = glb.add("images", glb.imageOf({}));
      glb.root["textures"][index]["source"] = white;
    }
  }
}

void nameScene(const GltfDocument& document, gltf::GlbBuilder& glb) {
  if (glb.countOf("scenes") == 0) {
    Json scene = Json::object();
    for (const gltf::PlacedNode& placed : document.placed) {
      if (!placed.parent) {
        scene["nodes"].push_back(placed.index);
      }
    }
    glb.add("scenes", std::move(scene));
  }
  glb.root["scene"] = gltf::countIn(glb.root, "scene", 0);
}

}  // namespace

RepackedModel GltfModel::repacked(std::span<const std::string_view> knownExtensions) const {
  return gltf::guardingJson([&] {
    gltf::GlbBuilder glb;
    glb.root = document_->root;
    repackViews(*document_, glb);
    repackImages(*document_, glb);
    nameScene(*document_, glb);
    RepackedModel model;
    glb.extensionsUsed = gltf::namesIn(glb.root, "extensionsUsed");
    for (const std::string& name : gltf::namesIn(glb.root, "extensionsRequired")) {
      if (std::ranges::count(knownExtensions, name) != 0) {
        glb.extensionsRequired.insert(name);
      } else {
        model.madeOptional.push_back(name);
      }
    }
    StringSink sink;
    glb.write(sink);
    model.bytes = std::move(sink.text);
    return model;
  });
}

}  // namespace worldc
