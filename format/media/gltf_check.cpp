#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "worldc/format/media/gltf_document.h"
#include "worldc/format/support/text.h"

namespace worldc::gltf {
namespace {

struct IndexPlace {
  std::string_view path;
  const char* list;
};

constexpr auto kIndexPlaces = std::to_array<IndexPlace>({
    {"scene", "scenes"},
    {"scenes/*/nodes/*", "nodes"},
    {"nodes/*/children/*", "nodes"},
    {"nodes/*/mesh", "meshes"},
    {"nodes/*/skin", "skins"},
    {"nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/*", "accessors"},
    {"skins/*/joints/*", "nodes"},
    {"skins/*/skeleton", "nodes"},
    {"skins/*/inverseBindMatrices", "accessors"},
    {"meshes/*/primitives/*/attributes/*", "accessors"},
    {"meshes/*/primitives/*/targets/*/*", "accessors"},
    {"meshes/*/primitives/*/indices", "accessors"},
    {"meshes/*/primitives/*/material", "materials"},
    {"meshes/*/primitives/*/extensions/*/bufferView", "bufferViews"},
    {"materials/*/**Texture/index", "textures"},
    {"textures/*/source", "images"},
    {"textures/*/sampler", "samplers"},
    {"textures/*/extensions/*/source", "images"},
    {"images/*/bufferView", "bufferViews"},
    {"accessors/*/bufferView", "bufferViews"},
    {"accessors/*/sparse/*/bufferView", "bufferViews"},
    {"bufferViews/*/buffer", "buffers"},
    {"bufferViews/*/extensions/*/buffer", "buffers"},
});

void forEachAlong(Json& value, std::span<const std::string_view> steps,
                  const std::function<void(Json&)>& visit) {
  if (steps.empty()) {
    visit(value);
    return;
  }
  if (!value.is_structured()) {
    return;
  }
  const std::string_view step = steps.front();
  for (auto item = value.begin(); item != value.end(); ++item) {
    const std::string_view key = value.is_object() ? std::string_view(item.key()) : "";
    const bool deep = step.starts_with("**");
    if (step == "*" || (deep ? key.ends_with(step.substr(2)) : key == step)) {
      forEachAlong(*item, steps.subspan(1), visit);
    } else if (deep && key != "extras") {
      forEachAlong(*item, steps, visit);
    }
  }
}

std::uint64_t wholeNumber(const Json& value, std::string_view name) {
  constexpr double kMost = 0x1p40;
  const double number = value.is_number() ? value.get<double>() : -1;
  if (number < 0 || number > kMost || number != std::floor(number)) {
    throw BadMedia(
        fmt::format("it needs a whole number for '{}', not {}", name, quote(value.dump())));
  }
  return static_cast<std::uint64_t>(number);
}

bool fitsBuffer(const Json& root, const Json& range) {
  return countIn(range, "byteOffset", 0) + countIn(range, "byteLength") <=
         countIn(follow(root, range, "buffer", "buffers"), "byteLength");
}

bool fitsView(const Json& root, const Json& holder, const Layout& layout) {
  return layout.count == 0 ||
         layout.offset + (layout.count - 1) * layout.stride +
                 layout.width * layout.componentBytes <=
             countIn(follow(root, holder, "bufferView", "bufferViews"), "byteLength");
}

void checkSparse(const Json& root, const Json& accessor, std::size_t number) {
  const Json& sparse = accessor["sparse"];
  const auto [indices, values] = sparseLayoutOf(root, accessor);
  if (indices.count > countIn(accessor, "count")) {
    throw BadMedia(fmt::format("accessor {} has more sparse values than elements", number));
  }
  for (const auto& [name, layout] : {std::pair("indices", indices), std::pair("values", values)}) {
    if (!fitsView(root, sparse.at(name), layout)) {
      throw BadMedia(
          fmt::format("the sparse {} of accessor {} reach past their buffer view", name, number));
    }
  }
}

void checkRanges(const Json& root) {
  std::size_t number = 0;
  for (const Json& view : listIn(root, "bufferViews")) {
    if (const Json* packed = meshoptOf(view);
        !fitsBuffer(root, view) || (packed && !fitsBuffer(root, *packed))) {
      throw BadMedia(fmt::format("buffer view {} reaches past its buffer", number));
    }
    ++number;
  }
  number = 0;
  for (const Json& accessor : listIn(root, "accessors")) {
    const Layout layout = layoutOf(root, accessor);
    if (accessor.contains("bufferView") && !fitsView(root, accessor, layout)) {
      throw BadMedia(fmt::format("accessor {} reaches past its buffer view", number));
    }
    if (accessor.contains("sparse")) {
      checkSparse(root, accessor, number);
    }
    ++number;
  }
}

Matrix matrixOfNode(const Json& node) {
  if (node.contains("matrix")) {
    return {node["matrix"].get<std::array<double, 16>>()};
  }
  const auto [x, y, z] = node.value("translation", std::array<double, 3>{});
  const auto [qx, qy, qz, qw] = node.value("rotation", std::array<double, 4>{0, 0, 0, 1});
  const auto [sx, sy, sz] = node.value("scale", std::array<double, 3>{1, 1, 1});
  return matrixOf({{x, y, z}, normalized({qx, qy, qz, qw}), {sx, sy, sz}});
}

/// With no scene at all, every node that is no child is shown.
Json topNodesOf(const Json& root) {
  if (const Json& scenes = listIn(root, "scenes"); !scenes.empty()) {
    return listIn(scenes[countIn(root, "scene", 0)], "nodes");
  }
  const Json& nodes = listIn(root, "nodes");
  std::vector<bool> isChild(nodes.size());
  for (const Json& node : nodes) {
    for (const Json& child : listIn(node, "children")) {
      isChild[child.get<std::size_t>()] = true;
    }
  }
  Json top = Json::array();
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    if (!isChild[index]) {
      top.push_back(index);
    }
  }
  return top;
}

}  // namespace

const Json& listIn(const Json& object, const char* name) {
  static const Json none = Json::array();
  const auto found = object.find(name);
  if (found != object.end() && !found->is_array()) {
    throw BadMedia(fmt::format("'{}' is not a list", name));
  }
  return found == object.end() ? none : *found;
}

std::uint64_t countIn(const Json& object, const char* name) {
  return wholeNumber(object.at(name), name);
}

std::uint64_t countIn(const Json& object, const char* name, std::uint64_t absent) {
  return object.contains(name) ? countIn(object, name) : absent;
}

const Json& follow(const Json& root, const Json& object, const char* name, const char* list) {
  return root.at(list).at(countIn(object, name));
}

const Json* extensionOf(const Json& object, const char* name) {
  const auto extensions = object.find("extensions");
  return extensions != object.end() && extensions->contains(name) ? &(*extensions)[name] : nullptr;
}

const Json* meshoptOf(const Json& view) {
  const Json* packed = extensionOf(view, "EXT_meshopt_compression");
  return packed ? packed : extensionOf(view, "KHR_meshopt_compression");
}

Mode modeOf(const Json& primitive) {
  const std::uint64_t mode =
      countIn(primitive, "mode", static_cast<std::uint64_t>(Mode::Triangles));
  if (mode > static_cast<std::uint64_t>(Mode::TriangleFan)) {
    throw BadMedia(fmt::format("a primitive has the unknown mode {}", mode));
  }
  return static_cast<Mode>(mode);
}

Layout layoutOf(const Json& root, const Json& accessor) {
  struct Storage {
    Component component;
    std::size_t bytes;
    double largest;
  };
  constexpr auto kStorages = std::to_array<Storage>({{Component::Int8, 1, 127},
                                                     {Component::Uint8, 1, 255},
                                                     {Component::Int16, 2, 32767},
                                                     {Component::Uint16, 2, 65535},
                                                     {Component::Uint32, 4, 1},
                                                     {Component::Float, 4, 1}});
  constexpr auto kTypes = words("SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4");
  constexpr std::array<std::size_t, kTypes.size()> kWidths{1, 2, 3, 4, 4, 9, 16};
  constexpr std::uint64_t kWidestStride = 0xffff;

  const auto* storage = std::ranges::find(
      kStorages, countIn(accessor, "componentType"),
      [](const Storage& one) { return static_cast<std::uint64_t>(one.component); });
  const auto* type = std::ranges::find(kTypes, accessor.at("type").get<std::string>());
  const std::uint64_t stride =
      accessor.contains("bufferView")
          ? countIn(follow(root, accessor, "bufferView", "bufferViews"), "byteStride", 0)
          : 0;
  if (storage == kStorages.end() || type == kTypes.end() || stride > kWidestStride) {
    throw BadMedia("an accessor has an unknown type or stride");
  }
  const std::size_t width = kWidths[static_cast<std::size_t>(type - kTypes.begin())];
  return {storage->component,
          storage->bytes,
          width,
          countIn(accessor, "count"),
          countIn(accessor, "byteOffset", 0),
          stride > 0 ? stride : width * storage->bytes,
          accessor.value("normalized", false) ? 1 / storage->largest : 1};
}

SparseLayout sparseLayoutOf(const Json& root, const Json& accessor) {
  const Json& sparse = accessor.at("sparse");
  const auto packed = [&](const char* name, const Json& componentType, const Json& type) {
    return layoutOf(root, {{"componentType", componentType},
                           {"type", type},
                           {"count", sparse.at("count")},
                           {"byteOffset", countIn(sparse.at(name), "byteOffset", 0)}});
  };
  const Layout indices = packed("indices", sparse.at("indices").at("componentType"), "SCALAR");
  if (indices.component != Component::Uint8 && indices.component != Component::Uint16 &&
      indices.component != Component::Uint32) {
    throw BadMedia("the indices of a sparse accessor are not unsigned integers");
  }
  return {indices, packed("values", accessor.at("componentType"), accessor.at("type"))};
}

std::set<std::string> namesIn(const Json& root, const char* list) {
  std::set<std::string> names;
  for (const Json& name : listIn(root, list)) {
    if (name.is_string()) {
      names.insert(name.get<std::string>());
    }
  }
  return names;
}

bool removeExtension(Json& root, const std::string& name) {
  std::size_t removed = 0;
  forEachAt(root, "**extensions", [&](Json& extensions) {
    removed += extensions.is_object() ? extensions.erase(name) : 0;
  });
  for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
    if (std::set<std::string> names = namesIn(root, list); names.erase(name) != 0) {
      root[list] = names;
    }
  }
  return removed > 0;
}

void forEachAt(Json& value, std::string_view path, const std::function<void(Json&)>& visit) {
  forEachAlong(value, split(path, '/'), visit);
}

void forEachIndex(Json& root, const std::function<void(Json& index, const char* list)>& visit) {
  for (const IndexPlace& place : kIndexPlaces) {
    forEachAt(root, place.path, [&](Json& index) { visit(index, place.list); });
  }
}

void checkIndicesAndRanges(Json& root) {
  for (const IndexPlace& place : kIndexPlaces) {
    if (!std::ranges::all_of(listIn(root, place.list), &Json::is_object)) {
      throw BadMedia(fmt::format("an item of '{}' is not an object", place.list));
    }
  }
  forEachIndex(root, [&](Json& index, const char* list) {
    const std::uint64_t number = wholeNumber(index, list);
    if (const std::size_t size = listIn(root, list).size(); number >= size) {
      throw BadMedia(fmt::format("it refers to item {} of '{}', which has {}", number, list, size));
    }
    index = number;
  });
  checkRanges(root);
}

std::vector<PlacedNode> placeNodes(const Json& root) {
  const Json& nodes = listIn(root, "nodes");
  std::vector<PlacedNode> placed;
  std::vector<bool> seen(nodes.size());
  const auto place = [&](const Json& indices, std::optional<std::size_t> parent, Matrix outer) {
    for (const Json& number : indices) {
      const auto index = number.get<std::size_t>();
      if (seen[index]) {
        throw BadMedia(fmt::format("node {} is in its scene more than once", index));
      }
      seen[index] = true;
      placed.push_back({index, parent, outer * matrixOfNode(nodes[index])});
    }
  };
  place(topNodesOf(root), std::nullopt, {});
  for (std::size_t next = 0; next < placed.size(); ++next) {
    place(listIn(nodes[placed[next].index], "children"), next, placed[next].toScene);
  }
  return placed;
}

}  // namespace worldc::gltf
