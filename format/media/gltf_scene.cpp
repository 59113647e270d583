#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "worldc/format/media/gltf_document.h"

namespace worldc {
namespace {

template <class Stored>
double storedAt(const char* bytes) {
  Stored value{};
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

double componentAt(const char* bytes, gltf::Component component) {
  switch (component) {
    case gltf::Component::Int8: return storedAt<std::int8_t>(bytes);
    case gltf::Component::Uint8: return storedAt<std::uint8_t>(bytes);
    case gltf::Component::Int16: return storedAt<std::int16_t>(bytes);
    case gltf::Component::Uint16: return storedAt<std::uint16_t>(bytes);
    case gltf::Component::Uint32: return storedAt<std::uint32_t>(bytes);
    case gltf::Component::Float: break;
  }
  const double value = storedAt<float>(bytes);
  return std::isfinite(value) ? value : 0;
}

void setIndices(Surface& surface, gltf::Mode mode, std::vector<std::uint32_t> order) {
  using enum gltf::Mode;
  surface.topology = mode >= Triangles ? Topology::Triangles : Topology::Lines;
  if (mode == Points) {
    surface.topology = Topology::Points;
  }
  if (mode == LineLoop && !order.empty()) {
    order.push_back(order.front());
  }
  if (mode == TriangleFan) {
    for (std::size_t i = 2; i < order.size(); ++i) {
      surface.indices.insert(surface.indices.end(), {order[0], order[i - 1], order[i]});
    }
  } else if (mode == LineLoop || mode == LineStrip || mode == TriangleStrip) {
    appendStrip(order, surface.topology, surface.indices);
  } else {
    order.resize(order.size() - order.size() % static_cast<std::size_t>(surface.topology));
    surface.indices = std::move(order);
  }
}

class SceneDecoder {
 public:
  explicit SceneDecoder(const GltfDocument& document) : document_(document), root_(document.root) {}

  RenderScene run() {
    for (const Json& json : gltf::listIn(root_, "materials")) {
      scene_.materials.push_back(materialOf(json));
    }
    scene_.materials.emplace_back();
    std::vector<std::vector<SurfaceInstance>> meshes;
    for (const Json& mesh : gltf::listIn(root_, "meshes")) {
      meshes.push_back(addSurfaces(mesh));
    }
    for (const gltf::PlacedNode& placed : document_.placed) {
      if (const Json& node = root_["nodes"][placed.index]; node.contains("mesh")) {
        for (const SurfaceInstance& instance : meshes[gltf::countIn(node, "mesh")]) {
          scene_.nodes.push_back({.matrix = placed.toScene, .content = instance});
        }
      }
    }
    return std::move(scene_);
  }

 private:
  std::string_view viewOf(const Json& holder) const {
    constexpr const char* kCompressed = "its meshes are compressed or sparse";
    if (!holder.contains("bufferView")) {
      throw BadMedia(kCompressed);
    }
    const Json& view = gltf::follow(root_, holder, "bufferView", "bufferViews");
    const std::string_view buffer = document_.buffers[gltf::countIn(view, "buffer")].chars();
    const std::uint64_t offset = gltf::countIn(view, "byteOffset", 0);
    const std::uint64_t length = gltf::countIn(view, "byteLength");
    if (offset + length > buffer.size()) {
      throw BadMedia(kCompressed);
    }
    return buffer.substr(offset, length);
  }

  /// The first `Width` components of each element. Nothing if there is no such accessor.
  template <class Number, std::size_t Width>
  std::vector<std::array<Number, Width>> read(const Json& holder, const char* name) const {
    if (!holder.contains(name)) {
      return {};
    }
    const Json& accessor = gltf::follow(root_, holder, name, "accessors");
    const gltf::Layout layout = gltf::layoutOf(root_, accessor);
    const std::string_view bytes = viewOf(accessor);
    std::vector<std::array<Number, Width>> elements(layout.count);
    for (std::size_t i = 0; i < elements.size(); ++i) {
      for (std::size_t k = 0; k < std::min(Width, layout.width); ++k) {
        const char* at = &bytes[layout.offset + i * layout.stride + k * layout.componentBytes];
        elements[i][k] = static_cast<Number>(componentAt(at, layout.component) * layout.unit);
      }
    }
    return elements;
  }

  Surface surfaceOf(const Json& primitive) const {
    const Json& attributes = primitive.at("attributes");
    Surface surface{.positions = read<float, 3>(attributes, "POSITION"),
                    .normals = read<float, 3>(attributes, "NORMAL"),
                    .colors = read<float, 3>(attributes, "COLOR_0"),
                    .texcoords = read<float, 2>(attributes, "TEXCOORD_0")};
    const std::size_t count = surface.positions.size();
    const auto fit = [&](auto& list) { list.resize(list.size() < count ? 0 : count); };
    fit(surface.normals);
    fit(surface.colors);
    fit(surface.texcoords);

    std::vector<std::uint32_t> order(primitive.contains("indices") ? 0 : count);
    std::iota(order.begin(), order.end(), 0);
    for (const auto [index] : read<double, 1>(primitive, "indices")) {
      if (index < 0 || index >= static_cast<double>(count)) {
        throw BadMedia("an index lies outside its vertices");
      }
      order.push_back(static_cast<std::uint32_t>(index));
    }
    setIndices(surface, gltf::modeOf(primitive), std::move(order));
    return surface;
  }

  std::vector<SurfaceInstance> addSurfaces(const Json& mesh) {
    std::vector<SurfaceInstance> added;
    for (const Json& primitive : gltf::listIn(mesh, "primitives")) {
      added.push_back({scene_.surfaces.size(),
                       gltf::countIn(primitive, "material", scene_.materials.size() - 1)});
      scene_.surfaces.push_back(surfaceOf(primitive));
    }
    return added;
  }

  Array imageOf(const Json& texture) const {
    if (!texture.contains("source")) {
      return {};
    }
    const Json& image = gltf::follow(root_, texture, "source", "images");
    return image.contains("bufferView")
               ? Array::copyOf(Scalar::Byte, std::as_bytes(std::span(viewOf(image))))
               : document_.images[gltf::countIn(texture, "source")];
  }

  RenderMaterial materialOf(const Json& json) const {
    const Json base = json.value("pbrMetallicRoughness", Json::object());
    const auto [red, green, blue, opacity] =
        base.value("baseColorFactor", std::array<double, 4>{1, 1, 1, 1});
    RenderMaterial material{.color = {red, green, blue},
                            .opacity = json.value("alphaMode", "OPAQUE") == "OPAQUE" ? 1 : opacity};
    if (!json.contains("emissiveTexture")) {
      material.glow = widened(json.value("emissiveFactor", Float3{}));
    }
    if (base.contains("baseColorTexture")) {
      material.image = imageOf(gltf::follow(root_, base["baseColorTexture"], "index", "textures"));
    }
    return material;
  }

  const GltfDocument& document_;
  const Json& root_;
  RenderScene scene_;
};

}  // namespace

RenderScene GltfModel::scene() const {
  return gltf::guardingJson([&] { return SceneDecoder(*document_).run(); });
}

}  // namespace worldc
