#include <array>

#include "worldc/format/media/glb_builder.h"
#include "worldc/format/media/picture.h"

namespace worldc::gltf {
namespace {

constexpr std::array kSharedLists{"bufferViews", "accessors", "samplers",
                                  "textures",    "materials", "meshes"};
/// These refer to lists at the top of the model's own document, which are not copied.
constexpr std::array kExtensionsLeftOut{"KHR_lights_punctual", "KHR_materials_variants",
                                        "KHR_xmp_json_ld", "MSFT_lod"};

std::string_view mimeTypeOf(std::string_view bytes) {
  if (const auto format = formatShownBy(bytes); format && !isModel(*format)) {
    return format == MediaFormat::Png ? "image/png" : "image/jpeg";
  }
  if (bytes.starts_with("RIFF")) {
    return "image/webp";
  }
  return bytes.starts_with("\xabKTX 20") ? "image/ktx2" : "";
}

void leaveOutExtensions(Json& value) {
  if (!value.is_structured()) {
    return;
  }
  if (const auto extensions = value.find("extensions");
      extensions != value.end() && extensions->is_object()) {
    for (const char* name : kExtensionsLeftOut) {
      extensions->erase(name);
    }
  }
  std::ranges::for_each(value, leaveOutExtensions);
}

void noteExtensions(const Json& names, std::set<std::string>& noted) {
  for (const Json& name : names) {
    if (name.is_string() && std::ranges::count(kExtensionsLeftOut, name.get<std::string>()) == 0) {
      noted.insert(name);
    }
  }
}

/// Moves each buffer into the binary chunk, and makes the views follow.
void moveBuffers(Json& root, std::span<const Array> contents, GlbBuilder& glb) {
  struct NewPlace {
    std::size_t buffer;
    std::size_t offset;
  };
  std::vector<NewPlace> places;
  for (const Array& content : contents) {
    places.push_back(content.empty()
                         ? NewPlace{glb.add("buffers", root["buffers"][places.size()]), 0}
                         : NewPlace{0, glb.addBuffer(content)});
  }
  const auto move = [&](Json& range) {
    if (range.contains("buffer")) {
      const NewPlace place = places[countIn(range, "buffer")];
      range["buffer"] = place.buffer;
      range["byteOffset"] = place.offset + countIn(range, "byteOffset", 0);
    }
  };
  for (Json& view : root["bufferViews"]) {
    move(view);
    if (view.contains("extensions")) {
      std::ranges::for_each(view["extensions"], move);
    }
  }
}

}  // namespace

Json GlbBuilder::imageOf(const Array& file) {
  const std::string_view mimeType = mimeTypeOf(file.chars());
  if (mimeType.empty()) {
    const std::string white = encodePng({1, 1, pixelOf(Color::White)});
    return imageOf(Array::copyOf(Scalar::Byte, std::as_bytes(std::span(white))));
  }
  const auto [known, added] = imageViews_.try_emplace(file.digest());
  if (added) {
    known->second = addView(file.bytes());
  }
  return {{"bufferView", known->second}, {"mimeType", mimeType}};
}

MergedModel::MergedModel(const GltfModel& model, GlbBuilder& glb)
    : document_(model.document()), root_(document_.root) {
  leaveOutExtensions(root_);
  noteExtensions(listIn(root_, "extensionsUsed"), glb.extensionsUsed);
  noteExtensions(listIn(root_, "extensionsRequired"), glb.extensionsRequired);
  moveBuffers(root_, document_.buffers, glb);
  forEachIndex(root_, [&](Json& index, const char* list) {
    if (std::ranges::count(words("buffers", "nodes", "scenes", "skins"), list) == 0) {
      index = index.get<std::size_t>() + glb.countOf(list);
    }
  });
  for (const char* list : kSharedLists) {
    for (Json& item : root_[list]) {
      glb.add(list, std::move(item));
    }
  }
  for (std::size_t index = 0; index < document_.images.size(); ++index) {
    Json& image = root_["images"][index];
    if (!image.contains("bufferView")) {
      image.update(glb.imageOf(document_.images[index]));
    }
    glb.add("images", std::move(image));
  }
}

void MergedModel::addInstance(std::size_t parent, GlbBuilder& glb) const {
  const std::size_t first = glb.countOf("nodes");
  std::map<std::size_t, std::size_t> copies;
  for (const PlacedNode& placed : document_.placed) {
    copies.emplace(placed.index, first + copies.size());
  }
  const auto copySkin = [&](Json skin) -> std::optional<std::size_t> {
    skin.erase("skeleton");
    for (Json& joint : skin["joints"]) {
      const auto copy = copies.find(joint);
      if (copy == copies.end()) {
        return std::nullopt;
      }
      joint = copy->second;
    }
    return glb.add("skins", std::move(skin));
  };
  for (const PlacedNode& placed : document_.placed) {
    Json node = root_["nodes"][placed.index];
    const auto skin =
        node.contains("skin") ? copySkin(follow(root_, node, "skin", "skins")) : std::nullopt;
    for (const char* member : {"children", "camera", "skin"}) {
      node.erase(member);
    }
    if (skin) {
      node["skin"] = *skin;
    }
    const std::size_t index = glb.add("nodes", std::move(node));
    glb.root["nodes"][placed.parent ? first + *placed.parent : parent]["children"].push_back(index);
  }
}

}  // namespace worldc::gltf
