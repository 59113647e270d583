#include "worldc/format/media/gltf_merge.h"

#include <array>

#include <fmt/core.h>

#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"

namespace worldc::gltf {
namespace {

constexpr std::array kSharedLists{"bufferViews", "accessors", "samplers",
                                  "textures",    "materials", "meshes"};

/// An extension that keeps a list at the top of the document.
struct ListExtension {
  const char* name;
  const char* list;
  std::string_view indices;  ///< As `forEachAt` takes it.
};

constexpr auto kListExtensions = std::to_array<ListExtension>({
    {"KHR_lights_punctual", "lights", "nodes/*/extensions/KHR_lights_punctual/light"},
    {"KHR_materials_variants", "variants",
     "meshes/*/primitives/*/extensions/KHR_materials_variants/mappings/*/variants/*"},
    {"KHR_xmp_json_ld", "packets", "**KHR_xmp_json_ld/packet"},
});
constexpr std::string_view kVariantMaterials =
    "meshes/*/primitives/*/extensions/KHR_materials_variants/mappings/*/material";
/// It refers to nodes outside the scene.
constexpr const char* kLevelsOfDetail = "MSFT_lod";
constexpr std::string_view kPointerAt = "/target/extensions/KHR_animation_pointer/pointer";

/// False if one is no index below `count`. Players overlook these faults, so no check refuses them.
bool shiftIndices(Json& holder, std::string_view path, std::size_t count, std::size_t offset) {
  bool sound = true;
  forEachAt(holder, path, [&](Json& index) {
    sound = sound && index.is_number_unsigned() && index < count;
    index = sound ? index.get<std::size_t>() + offset : 0;
  });
  return sound;
}

/// A JSON pointer such as `/nodes/3/scale`, taken apart at its index.
struct PointerTarget {
  std::string list;
  std::size_t index;
  std::string rest;

  std::string at(std::size_t item) const { return fmt::format("{}/{}{}", list, item, rest); }
};

std::optional<PointerTarget> pointerTargetOf(const Json& channel) {
  const std::string pointer = channel.value(Json::json_pointer(std::string(kPointerAt)), "");
  const std::size_t start = pointer.find_first_of("0123456789");
  const std::size_t end = pointer.find('/', start);
  const auto index = end == std::string::npos || start == 0
                         ? std::nullopt
                         : parseNumber<std::uint32_t>(pointer.substr(start, end - start));
  return index ? std::optional(
                     PointerTarget{pointer.substr(0, start - 1), *index, pointer.substr(end)})
               : std::nullopt;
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

void addCopyright(const Json& asset, GlbBuilder& glb) {
  if (const auto notice = asset.find("copyright"); notice != asset.end() && notice->is_string()) {
    Json& all = glb.root["asset"]["copyright"];
    all =
        all.is_null() ? *notice : Json(all.get<std::string>() + "\n" + notice->get<std::string>());
  }
}

}  // namespace

MergedModel::MergedModel(const GltfModel& model, GlbBuilder& glb)
    : document_(model.document()), glb_(glb), root_(document_.root) {
  for (const char* list : kSharedLists) {
    offsets_[fmt::format("/{}", list)] = glb_.countOf(list);
  }
  if (listIn(root_, "scenes").size() > 1) {
    omissions_.insert("its other scenes");
  }
  addCopyright(root_["asset"], glb_);
  mergeExtensions();
  mergeCameras();
  readAnimations();
  moveBuffers(root_, document_.buffers, glb_);
  forEachIndex(root_, [&](Json& index, const char* list) {
    if (std::ranges::count(words("buffers", "nodes", "scenes", "skins"), list) == 0) {
      index = index.get<std::size_t>() + glb_.countOf(list);
    }
  });
  for (const char* list : kSharedLists) {
    for (Json& item : root_[list]) {
      glb_.add(list, std::move(item));
    }
  }
  for (std::size_t index = 0; index < document_.images.size(); ++index) {
    Json& image = root_["images"][index];
    if (!image.contains("bufferView")) {
      image.update(glb_.imageOf(document_.images[index]));
    }
    glb_.add("images", std::move(image));
  }
}

/// What another extension keeps at the top may refer to anything, so it cannot be moved.
void MergedModel::mergeExtensions() {
  const Json top = root_.value("extensions", Json::object());
  std::set<std::string> leftOut{kLevelsOfDetail};
  for (const auto& extension : top.items()) {
    leftOut.insert(extension.key());
  }
  for (const auto& [name, list, indices] : kListExtensions) {
    const Json items = listIn(top.value(name, Json::object()), list);
    const Json::json_pointer at(fmt::format("/extensions/{}/{}", name, list));
    const std::size_t offset = glb_.root.contains(at) ? glb_.root[at].size() : 0;
    const bool sound = shiftIndices(root_, indices, items.size(), offset) &&
                       (list != std::string_view("variants") ||
                        shiftIndices(root_, kVariantMaterials, listIn(root_, "materials").size(),
                                     offsets_["/materials"]));
    if (!sound) {
      leftOut.insert(name);
      continue;
    }
    leftOut.erase(name);
    offsets_[at.to_string()] = offset;
    std::ranges::for_each(items, [&](const Json& item) { glb_.root[at].push_back(item); });
  }
  for (const std::string& name : leftOut) {
    if (removeExtension(root_, name)) {
      omissions_.insert("its extension " + quote(name));
    }
  }
  glb_.extensionsUsed.merge(namesIn(root_, "extensionsUsed"));
  glb_.extensionsRequired.merge(namesIn(root_, "extensionsRequired"));
}

void MergedModel::mergeCameras() {
  const Json cameras = listIn(root_, "cameras");
  const std::size_t offset = offsets_["/cameras"] = glb_.countOf("cameras");
  if (shiftIndices(root_, "nodes/*/camera", cameras.size(), offset)) {
    std::ranges::for_each(cameras, [&](const Json& camera) { glb_.add("cameras", camera); });
  } else {
    forEachAt(root_, "nodes/*", [](Json& node) { node.erase("camera"); });
    omissions_.insert("its cameras, which are faulty");
  }
}

void MergedModel::readAnimations() {
  const std::size_t accessors = listIn(root_, "accessors").size();
  const std::size_t offset = offsets_["/accessors"];
  for (Json json : listIn(root_, "animations")) {
    if (!json.is_object() || !shiftIndices(json, "samplers/*/input", accessors, offset) ||
        !shiftIndices(json, "samplers/*/output", accessors, offset) ||
        !shiftIndices(json, "channels/*/sampler", listIn(json, "samplers").size(), 0) ||
        !shiftIndices(json, "channels/*/target/node", listIn(root_, "nodes").size(), 0)) {
      omissions_.insert("a faulty animation");
      continue;
    }
    Json channels = std::exchange(json["channels"], Json::array());
    Animation& animation = animations_.emplace_back(Animation{std::move(json), Json::array()});
    for (Json& channel : channels) {
      (sortChannel(channel) ? animation.ofEachCopy : animation.json["channels"]).push_back(channel);
    }
  }
}

bool MergedModel::sortChannel(Json& channel) const {
  const std::optional<PointerTarget> target = pointerTargetOf(channel);
  const auto offset = target ? offsets_.find(target->list) : offsets_.end();
  if (offset != offsets_.end()) {
    channel[Json::json_pointer(std::string(kPointerAt))] =
        target->at(target->index + offset->second);
  }
  return offset == offsets_.end();
}

void MergedModel::addChannels(const NodeCopies& copies) {
  static const Json::json_pointer kNodeAt("/target/node");
  for (auto& [json, ofEachCopy] : animations_) {
    for (Json channel : ofEachCopy) {
      const std::optional<PointerTarget> target = pointerTargetOf(channel);
      if (target ? target->list != "/nodes" : !channel.contains(kNodeAt)) {
        omissions_.insert("part of an animation");
        continue;
      }
      // A node that has no copy is not in the scene.
      const auto copy = copies.find(target ? target->index : channel[kNodeAt].get<std::size_t>());
      if (copy != copies.end()) {
        target ? channel[Json::json_pointer(std::string(kPointerAt))] = target->at(copy->second)
               : channel[kNodeAt] = copy->second;
        json["channels"].push_back(std::move(channel));
      }
    }
  }
}

std::optional<std::size_t> MergedModel::copySkin(Json skin, const NodeCopies& copies) {
  skin.erase("skeleton");
  for (Json& joint : skin["joints"]) {
    const auto copy = copies.find(joint);
    if (copy == copies.end()) {
      omissions_.insert("a skin whose joints are not in its scene");
      return std::nullopt;
    }
    joint = copy->second;
  }
  return glb_.add("skins", std::move(skin));
}

void MergedModel::addInstance(std::size_t parent) {
  const std::size_t first = glb_.countOf("nodes");
  NodeCopies copies;
  for (const PlacedNode& placed : document_.placed) {
    copies.emplace(placed.index, first + copies.size());
  }
  for (const PlacedNode& placed : document_.placed) {
    Json node = root_["nodes"][placed.index];
    const auto skin = node.contains("skin") ? copySkin(follow(root_, node, "skin", "skins"), copies)
                                            : std::nullopt;
    node.erase("children");
    node.erase("skin");
    if (skin) {
      node["skin"] = *skin;
    }
    const std::size_t index = glb_.add("nodes", std::move(node));
    glb_.root["nodes"][placed.parent ? first + *placed.parent : parent]["children"].push_back(
        index);
  }
  addChannels(copies);
}

std::set<std::string> MergedModel::finish() {
  for (Animation& animation : animations_) {
    if (!animation.json["channels"].empty()) {
      glb_.add("animations", std::move(animation.json));
    }
  }
  return std::move(omissions_);
}

}  // namespace worldc::gltf
